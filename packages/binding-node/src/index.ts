export { type NodeConfig, nodeBinding } from './binding.js';
export type { NodeContext } from './context.js';
