import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { copyWorld, followPage } from '../../../test/support/manual.js';

test('only the small and the approved refund are paid', async () => {
  const root = copyWorld('refund');
  await followPage(path.join(root, 'README.md'), root);
  expect(fs.readdirSync(path.join(root, 'refunds'))).toEqual(['A1.json', 'A2.json']);
});
