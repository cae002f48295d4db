import path from 'node:path';
import { expect, test } from 'vitest';
import { copyWorld, followPage } from '../../../test/support/manual.js';

test('the program prints progress, a quote and a blocker', async () => {
  const root = copyWorld('api-consumer');
  expect(await followPage(path.join(root, 'README.md'), root)).toEqual([
    'lookUpRate: SUCCESS\nquote: SUCCESS\neurope: 1200 cents\nantarctica: no carrier serves antarctica',
  ]);
});
