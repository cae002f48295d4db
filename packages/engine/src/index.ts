export { Engine, type EngineOptions, type PursuitRequest } from './engine.js';
export type { TraceListener } from './projections/trace.js';
export type { Listeners } from './shell/recorder.js';
