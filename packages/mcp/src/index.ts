export { createMcpServer, type McpWorld, serveOverStdio } from './server.js';
