import { execa } from 'execa';
import { expect, test } from 'vitest';
import { BIN, grail } from '../../../test/support/cli.js';
import { scratch } from '../../../test/support/scratch.js';
import { findPlace } from '../src/place.js';
import { openShop } from './support/node-shop.js';

test.each([
  [["--journal=-it's $HOME"], {}],
  [[], { GRAIL_JOURNAL: 'from the shell' }],
])('a printed command works when pasted into another shell (%j, %j)', async (flags, env) => {
  const { root, clear, calls } = openShop('fail-ship', 'fail-refund');
  const cwd = scratch();
  const { stderr } = await grail(cwd, ['run', '--recover', '--config', `${root}/config`, ...flags], { env });
  clear('fail-refund');
  await execa('sh', ['-c', `grail() { node '${BIN}' "$@"; }; ${stderr.split('\n').at(-1)}`], { cwd });
  expect(calls()).toEqual(['pay', 'ship', 'refund', 'refund']);
});

test.each([
  ['postgres://app:hunter2@localhost:5432/db', 'postgres://app@localhost:5432/db'],
  ['postgres://app:hun@ter/2@localhost/db', 'postgres://app@localhost/db'],
  ['postgres://localhost/db?password=hunter2&user=app', "'postgres://localhost/db?user=app'"],
  ['postgres://localhost:5432/db', 'postgres://localhost:5432/db'],
])('%s is printed without a password', async (journal, shown) => {
  expect((await findPlace({ config: './config', journal })).command('list')).toBe(`grail list --journal ${shown}`);
});

test('a pursuit in memory is not promised a sequel', async () => {
  const { stderr } = await openShop('fail-ship', 'fail-refund').run('run --recover --journal memory');
  expect(stderr).toContain('no later command can find this pursuit');
});
