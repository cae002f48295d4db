export { plan } from './plan.js';
export { createRouter } from './router.js';
export type * from './types.js';
