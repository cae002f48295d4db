export { type Environment, type LoadOptions, loadEnvironment } from './environment.js';
export { parseInputs, readInputsFile } from './inputs.js';
