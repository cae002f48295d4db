export { type Chain, createChain } from './chain.js';
export { createJsonlStore } from './jsonl/store.js';
export { createMemoryStore, type MemoryStoreOptions } from './memory-store.js';
export * as refusals from './refusals.js';
export type { SealedRecord } from './seal.js';
