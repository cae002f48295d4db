import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

export function createServer() {
  const server = new McpServer({ name: 'tools', version: '1' });
  const inputSchema = fromJsonSchema({ type: 'object' });
  const say = (text) => ({ content: [{ type: 'text', text }] });
  server.registerTool('echo', { inputSchema }, (given) => say(JSON.stringify({ given, other: process.env.OTHER })));
  server.registerTool('refuse', { inputSchema }, () => ({ ...say('out of stock'), isError: true }));
  server.registerTool('die', { inputSchema, annotations: { readOnlyHint: true, idempotentHint: true } }, () =>
    process.exit(1),
  );
  return server;
}

if (process.argv[2] === 'stdio') await createServer().connect(new StdioServerTransport());
