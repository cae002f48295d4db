import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/support/scratch.js';
import { registryOf } from '../../../test/support/worlds.js';
import { expectExit, openShop, STEPS } from './support/shop.js';

test.each([
  ['resume a', 'grail resume a --adopt', 'ship'],
  ['resume a --adopt', /^$/, 'courier'],
])('in a changed world, %s', async (line, notice, last) => {
  const shop = openShop('charge.hold');
  const { running, said } = await shop.startUntil('run --id a', 'charge');
  running.kill('SIGINT');
  await said('Stopping');
  shop.remove('charge.hold');
  await running;
  const ship = { ...STEPS.ship, binding: { ...STEPS.ship.binding, args: ['step.sh', 'courier'] } };
  writeFiles(shop.root, { 'config/registry.json': registryOf({ ...STEPS, ship }) });
  expectExit(await shop.run(`${line} --output json`), 0, notice);
  expect(shop.ledger()).toEqual(['reserve', 'charge', last]);
});

test('a failed undo stays visible and unpruned, and recover tries only that again', async () => {
  const shop = openShop('ship.fail', 'refund.fail');
  expectExit(await shop.run('run --id a --recover'), 1, 'grail recover a');
  expect((await shop.run('list')).stdout).toContain('(undo failed)');
  expect(await shop.json('prune --older-than 0s')).toEqual({ pruned: [] });
  shop.remove('refund.fail');
  expectExit(await shop.run('recover a'), 0);
  expect(shop.ledger()).toEqual(['reserve', 'charge', 'ship', 'refund', 'release', 'refund']);
  expect((await shop.run('list')).stdout).not.toContain('(undo failed)');
});

test('--retry-failed repeats only the failed step, and recover undoes a reached goal once', async () => {
  const shop = openShop('ship.fail');
  await shop.run('run --id a');
  shop.remove('ship.fail');
  expectExit(await shop.run('resume a --retry-failed'), 0);
  expect(await shop.json('recover a')).toMatchObject({ status: 'undone' });
  expectExit(await shop.run('recover a'), 0);
  expect(shop.ledger()).toEqual(['reserve', 'charge', 'ship', 'ship', 'refund', 'release']);
});
