import { createMcpHandler } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runStep } from '../../../test/support/one-step.js';
import { serve } from '../../../test/support/server.js';
import { createServer } from './tools.mjs';

const at = (url, tool = 'echo') => ({
  protocol: 'mcp',
  server: 'shop',
  tool,
  url,
  outputs: { result: { from: 'result' } },
});

/** The SDK's server. `breakDown` answers in its place to requests for `broken`. */
async function serveTools(broken?, breakDown?) {
  const handler = createMcpHandler(createServer);
  const served = await serve(async ({ method, url, headers, body }, response) => {
    if (body && JSON.parse(body).method === broken) return void breakDown(response);
    const request = new Request(new URL(url, served.origin), { method, headers, body: body || undefined });
    const reply = await handler.fetch(request);
    const sent = { ...Object.fromEntries(reply.headers), 'mcp-session-id': 's1' };
    return response.writeHead(reply.status, sent).end(await reply.text());
  });
  return { ...served, url: `${served.origin}/mcp` };
}

test('an input can be a header, which is not recorded, and the session is ended', async () => {
  const { url, requests } = await serveTools();
  const { seen } = await runStep(
    { ...at(url), headers: { key: 'Authorization' } },
    { inputs: { a: 1, key: 'Bearer hush' } },
  );
  expect([seen.outputs, requests[0].headers.authorization]).toEqual([{ result: { given: { a: 1 } } }, 'Bearer hush']);
  expect(JSON.stringify(seen)).not.toContain('hush');
  expect(requests.at(-1)).toMatchObject({ method: 'DELETE', headers: { 'mcp-session-id': 's1' } });
});

test('an allow list must grant the URL as well as the tool', async () => {
  const { url, requests } = await serveTools();
  const under = (...allow) => runStep(at(url), { options: { policy: { allow } } });
  expect([(await under('mcp:shop/echo')).why, requests]).toEqual([expect.stringContaining(`"http:${url}"`), []]);
  expect((await under('mcp:shop/echo', `http:${url}`)).status).toBe('reached');
});

const openStream = (response, then) =>
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n\n', then);
const FAULTS = {
  'a redirect': (response) => response.writeHead(307, { location: '/elsewhere' }).end(),
  'a refusal': (response) => response.writeHead(403).end('no'),
  'a bad gateway': (response) => response.writeHead(502).end(),
  'a lost connection': (response) => response.destroy(),
  'a lost stream': (response) => openStream(response, () => response.destroy()),
  'an empty stream': (response) => openStream(response, () => response.end()),
};

test.each([
  ['initialize', 'a redirect', 'unresolvable', 'Cannot reach the MCP server: unexpected redirect'],
  ['initialize', 'a bad gateway', 'unresolvable', 'Cannot reach the MCP server: HTTP 502'],
  ['initialize', 'a lost stream', 'unresolvable', 'Cannot reach the MCP server: The connection closed'],
  ['tools/call', 'a refusal', 'unresolvable', 'HTTP 403'],
  ['tools/call', 'a bad gateway', 'in_doubt', 'HTTP 502'],
  ['tools/call', 'a lost connection', 'in_doubt', 'closed'],
  ['tools/call', 'a lost stream', 'in_doubt', 'closed'],
  ['tools/call', 'an empty stream', 'in_doubt', 'closed'],
])('%s that meets %s ends %s', async (method, fault, status, reason) => {
  const { url, requests } = await serveTools(method, FAULTS[fault]);
  const run = await runStep(at(url));
  expect([run.status, run.why]).toEqual([status, expect.stringContaining(reason)]);
  expect(requests.filter(({ body }) => body.includes(`"${method}"`))).toHaveLength(1);
});

test('a call that outlasts its timeout is in doubt', async () => {
  const { url } = await serveTools('tools/call', openStream);
  expect((await runStep(at(url), { timeoutMs: 1000 })).status).toBe('in_doubt');
});

test('a reply is cut off at the output limit', async () => {
  const { url } = await serveTools();
  const run = await runStep({ ...at(url, 'large'), maxOutputBytes: 10_000 });
  expect([run.status, run.why]).toEqual(['in_doubt', expect.stringContaining('limit')]);
});

test('the proxy variables are honoured', async () => {
  const [direct, proxy] = [await serveTools(), await serveTools()];
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('http_proxy', proxy.origin).stubEnv('no_proxy', '').stubEnv('NO_PROXY', '');
  expect((await runStep(at(direct.url))).status).toBe('reached');
  expect([direct.requests, proxy.requests[0].url]).toEqual([[], direct.url]);
});
