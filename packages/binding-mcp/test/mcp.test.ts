import { createMcpHandler } from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { runStep } from '../../../test/support/one-step.js';
import { serve } from '../../../test/support/server.js';
import { createServer } from './tools.mjs';

const baseDir = import.meta.dirname;
const outputs = { result: { from: 'result' } };
const overStdio = (tool) => ({
  protocol: 'mcp',
  server: 'shop',
  tool,
  command: 'node',
  args: ['./tools.mjs', 'stdio'],
  outputs,
});

test.each([
  ['refuse', 'unresolvable', 'out of stock'],
  ['absent', 'unresolvable', 'absent'],
  ['die', 'in_doubt', 'closed'],
])('the tool %s ends %s, whatever its hints say', async (tool, status, reason) => {
  const run = await runStep(overStdio(tool), { baseDir });
  expect([run.status, run.why]).toEqual([status, expect.stringContaining(reason)]);
});

test('an allow list must grant both the tool and the program, which gets no other variables', async () => {
  const under = (...allow) =>
    runStep(overStdio('echo'), {
      baseDir,
      inputs: { a: 1 },
      options: { policy: { allow }, env: { ...process.env, OTHER: 'x' } },
    });
  expect((await under('mcp:shop/*')).why).toContain('"stdio:node ./tools.mjs stdio"');
  expect((await under('mcp:shop/read', 'stdio:*')).why).toContain('"mcp:shop/echo"');
  expect((await under('mcp:shop/*', 'stdio:*')).seen.outputs).toEqual({ result: { given: { a: 1 } } });
});

test('over HTTP, an input can be a header, and a redirect is not followed', async () => {
  const handler = createMcpHandler(createServer);
  const { origin, requests } = await serve(async ({ method, url, headers, body }, response) => {
    if (url === '/moved') return response.writeHead(307, { location: '/mcp' }).end();
    const reply = await handler.fetch(new Request(origin + url, { method, headers, body: body || undefined }));
    return response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  const at = (path) => ({
    protocol: 'mcp',
    server: 'shop',
    tool: 'echo',
    url: origin + path,
    headers: { key: 'Authorization' },
    outputs,
  });
  const inputs = { a: 1, key: 'Bearer hush' };
  const { seen } = await runStep(at('/mcp'), { inputs });
  expect([seen.outputs, requests[0].headers.authorization]).toEqual([{ result: { given: { a: 1 } } }, 'Bearer hush']);
  expect(JSON.stringify(seen)).not.toContain('hush');
  expect((await runStep(at('/moved'), { inputs })).why).toContain('Cannot reach the MCP server');
});
