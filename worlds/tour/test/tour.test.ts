import path from 'node:path';
import { expect, test } from 'vitest';
import { copyWorld, followPage } from '../../../test/support/manual.js';

test('every command of the tour does what its page says', async () => {
  const root = copyWorld('tour');
  const runs = await followPage(path.join(root, 'README.md'), root);
  expect(runs[2]).toContain('Deployed build/checkout-1.4.0.tar');
  expect(runs[3]).toContain('Deployed cache/search-1.3.0.tar');
  expect(runs[6]).toContain('notesWritten');
  expect(runs[6]).not.toContain('Deployed');
  expect(runs[7]).toContain('Execution failed while pursuing goal "deployed"');
  expect(runs[7]).toContain('"next" is not a version');
});
