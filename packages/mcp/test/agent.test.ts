import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, grail } from '../../../test/support/cli.js';
import { writeWorld } from '../../../test/support/worlds.js';

const STEPS = `
  import fs from 'node:fs';
  export async function pay({ cents }) {
    process.stdout.write('noise');
    await fs.promises.appendFile('paid', cents + ';');
    return { cents };
  }`;

async function connect(...flags) {
  const binding = {
    protocol: 'node',
    module: './steps.mjs',
    function: 'pay',
    outputs: { cents: { from: 'result', path: 'cents' } },
  };
  const pay = { description: 'Pays.', effects: ['paid'], inputs: { cents: '$inputs.cents' }, binding };
  const cwd = writeWorld({
    affordances: { pay, close: { preconditions: ['paid'], effects: ['done'] } },
    files: { 'steps.mjs': STEPS, paid: '' },
  });
  const client = new Client({ name: 'agent', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp', ...flags], cwd, stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());
  const call = async (name, given = {}) => {
    const { structuredContent, content } = await client.callTool({ name, arguments: given });
    return structuredContent ?? content[0].text;
  };
  return { cwd, client, call, paid: () => fs.readFileSync(path.join(cwd, 'paid'), 'utf8') };
}

test('an agent finds a goal, plans it and pursues it once, however often it asks', async () => {
  const { call, paid } = await connect();
  expect((await call('list_goals')).goals).toEqual([
    { goal: 'paid', descriptions: ['Pays.'], inputs: ['cents'] },
    { goal: 'done', descriptions: [], inputs: ['cents'] },
  ]);
  expect((await call('plan')).blockers).toMatchObject([{ kind: 'missing-input' }]);
  const request = { id: 'a', inputs: { cents: 5 } };
  const results = [
    ...(await Promise.all([call('pursue', request), call('pursue', request)])),
    await call('pursue', request),
  ];
  expect(results).toMatchObject(Array(3).fill({ status: 'reached', steps: [{ step: 'pay', outputs: { cents: 5 } }] }));
  expect(await call('pursue', { id: 'a', inputs: { cents: 6 } })).toContain('other inputs');
  expect(paid()).toBe('5;');
});

test('an agent cannot approve or widen the policy, and sees what the operator decides', async () => {
  const { cwd, client, call, paid } = await connect('--approve', 'affordance:pay');
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['list_goals', 'plan', 'pursue', 'status']);
  expect(await call('pursue', { id: 'a', inputs: { cents: 5 }, policy: {} })).toContain('additional properties');
  expect((await call('pursue', { id: 'a', inputs: { cents: 5 } })).status).toBe('awaiting_approval');
  expect(paid()).toBe('');
  await grail(cwd, ['approve', 'a']);
  expect([(await call('status', { id: 'a' })).status, paid()]).toEqual(['reached', '5;']);
});
