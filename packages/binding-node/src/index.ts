export { type NodeConfig, type NodeContext, nodeBinding } from './binding.js';
