export { type Carriers, createMcpBinding, type McpConfig } from './binding.js';
