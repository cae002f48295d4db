export { locateWorkers, type TemporalWorkers } from './connection.js';
export { wake } from './wake.js';
export { runWorker, type WorkerOptions } from './worker.js';
