import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { copyWorld, followPage } from '../../../test/support/manual.js';

test('the agent stays within its policy, and publishes once approved', async () => {
  const root = copyWorld('agent-loop');
  const runs = await followPage(path.join(root, 'README.md'), root);
  expect(runs[0]).toContain('"file:./policy.json"');
  expect(runs[3]).toBe('');
  expect(fs.readdirSync(path.join(root, 'out'))).toEqual(['draft.md', 'published.md']);
});
