export { stdioBinding } from './binding.js';
export type { StdioConfig } from './config.js';
export { endTree, markerFor } from './process-tree.js';
