export type * from '@grail/model';
export { GrailError, isGrailError } from '@grail/model';
export * from './config/index.js';
export { Grail, type GrailOptions, type PursueOptions } from './grail.js';
export { jsonChunks, writeJsonFile } from './json-file.js';
export { createPursuitTrace, type PursuitTrace } from './pursuit-trace.js';
export { type RunGrailWorldOptions, runGrailWorld } from './run-grail-world.js';
