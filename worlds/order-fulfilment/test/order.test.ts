import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { copyWorld, followPage } from '../../../test/support/manual.js';

test('two orders ship, one of them by invoice, and the third leaves nothing behind', async () => {
  const root = copyWorld('order-fulfilment');
  const service = execa('node', ['payment-service.mjs'], { cwd: root, env: { PORT: '0' }, reject: false });
  onTestFinished(() => void service.kill());
  const origin = String(await once(service.stdout, 'data')).trim();
  const registry = path.join(root, 'config/registry.json');
  fs.writeFileSync(registry, fs.readFileSync(registry, 'utf8').replaceAll('http://127.0.0.1:4710', origin));

  const runs = await followPage(path.join(root, 'README.md'), root);

  expect(runs[2]).toContain('The carrier does not deliver to "nowhere"');
  expect(await (await fetch(origin)).json()).toEqual([
    { paymentId: expect.stringMatching(/^charge-/), cents: 4900 },
    { paymentId: expect.stringMatching(/^invoice-/), cents: 25000 },
  ]);
  expect(fs.readdirSync(path.join(root, 'reservations'))).toHaveLength(2);
});
