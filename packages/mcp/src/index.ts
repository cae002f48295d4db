export { createMcpServer, type McpWorld } from './server.js';
export { serveOverStdio } from './stdio.js';
