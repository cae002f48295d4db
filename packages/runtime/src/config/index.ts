export { type Environment, type LoadOptions, listScenarios, loadEnvironment } from './environment.js';
export { parseInputs, readInputsFile } from './inputs.js';
export { schemaProblems } from './schema-problems.js';
