import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { grail } from '../../../test/support/cli.js';
import { scratch } from '../../../test/support/scratch.js';
import { expectExit } from './support/child-shop.js';

// Written by real runs. Every release must open them as they are, so they are never regenerated.
const FIXTURES = path.join(import.meta.dirname, 'fixtures/format-1');

function openCopy() {
  const root = scratch({ 'shop.mjs': 'export const reserve = () => ({});' });
  fs.cpSync(path.join(FIXTURES, 'journal'), path.join(root, '.grail'), { recursive: true });
  return (line: string) => grail(root, line.split(' '));
}

test.each([
  ['approved', 'reached'],
  ['waiting', 'awaiting_approval'],
  ['refused', 'unresolvable'],
  ['cancelled', 'cancelled'],
  ['crashed', 'running'],
  ['crash-resolved', 'reached'],
])('%s replays as %s, without its world', async (id, status) => {
  const run = openCopy();
  const [replay, log] = await Promise.all([run(`replay ${id} --output json`), run(`log ${id}`)]);
  const recorded = JSON.parse(fs.readFileSync(path.join(FIXTURES, `results/${id}.json`), 'utf8'));
  expect(JSON.parse(String(replay.stdout))).toMatchObject({ ...recorded, status });
  expect(log.stdout).toContain('Card declined');
});

test('unfinished pursuits continue, and a pruned one stays pruned', async () => {
  const run = openCopy();
  expectExit(await run('approve waiting'), 0);
  expectExit(await run('resume crashed'), 3, 'Step "transfer" may or may not have taken effect');
  expectExit(await run('status old'), 1, 'pruned');
  expectExit(await run('verify waiting'), 0);
});
