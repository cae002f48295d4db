// Each feature at one size and at ten times that. Time and memory may grow fifteenfold at most.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { Grail, openTasks } from '@grail/runtime';
import { inParallel, medianMs, printTable } from '../support/measure.mjs';
import { BIN, chain, nodeCall, temporaryDirectory, writeWorld } from '../support/worlds.mjs';

const PEAK_PROBE =
  'data:text/javascript,import fs from "fs";process.on("exit",()=>fs.writeSync(3,String(process.resourceUsage().maxRSS)))';

/** Gives the command's peak memory in megabytes. */
function cli(cwd, ...args) {
  const stdio = ['ignore', 'ignore', 'inherit', 'pipe'];
  const { status, output } = spawnSync(process.execPath, ['--import', PEAK_PROBE, BIN, ...args], { cwd, stdio });
  if (status !== 0) throw new Error(`grail ${args.join(' ')} exited ${status}`);
  return Number(output[3]) / 1024;
}

async function pursued(size) {
  const root = writeWorld(chain(size), `c${size}`);
  await new Grail({ registry: chain(size), worldstate: {}, journal: path.join(root, '.grail') }).pursue(`c${size}`, {
    id: 'p',
  });
  return root;
}

function pursuing(options, goal, extra) {
  const grail = new Grail({ worldstate: {}, ...options });
  return async () => {
    if (!(await grail.pursue(goal, extra)).reached) throw new Error('The goal was not reached');
  };
}

const onWorld =
  (goal, ...args) =>
  (size) => {
    const root = writeWorld(chain(size), goal(size));
    return () => cli(root, ...args);
  };
const onJournal =
  (...args) =>
  async (size) => {
    const root = await pursued(size);
    return () => cli(root, ...args);
  };
const rows = (size) => Array.from({ length: size }, (_, n) => ({ n, text: 'x'.repeat(80) }));
const carrying = { inputs: { rows: '$inputs.rows', key: '$secrets.KEY' }, binding: nodeCall('echo') };

const CASES = [
  ['API: steps in memory', 10_000, (size) => pursuing({ registry: chain(size) }, `c${size}`)],
  ['API: steps at concurrency 8', 5000, (size) => pursuing({ registry: chain(size) }, `c${size}`, { concurrency: 8 })],
  ['API: 3 steps in a registry of', 10_000, (size) => pursuing({ registry: chain(size) }, 'c3')],
  [
    'API: 100-byte rows in a payload, with a secret',
    10_000,
    (size) =>
      pursuing(
        {
          registry: chain(3, carrying),
          inputs: { rows: rows(size) },
          env: { KEY: 'key-4711' },
          journal: temporaryDirectory(),
        },
        'c3',
      ),
  ],
  [
    'API: rules over 1,000 steps',
    100,
    (size) => {
      const allow = [
        ...Array.from({ length: size }, (_, n) => `node:./other/${n}/*`),
        `node:${nodeCall('nothing').module}`,
      ];
      return pursuing({ registry: chain(1000), policy: { allow } }, 'c1000');
    },
  ],
  [
    'API: task steps',
    1000,
    (size) => async () => {
      const task = await openTasks({ policy: { allow: ['log'] } }).start('t');
      await inParallel(size, 1, (n) => task.log(`k${n}`, 'hello'));
    },
  ],
  ['CLI: validate, affordances', 10_000, onWorld((size) => `c${size}`, 'validate')],
  ['CLI: plan, affordances', 10_000, onWorld((size) => `c${size}`, 'plan')],
  ['CLI: graph, affordances', 10_000, onWorld((size) => `c${size}`, 'graph')],
  ['CLI: run 3 steps in a registry of', 10_000, onWorld(() => 'c3', 'run')],
  ['CLI: run, steps', 1000, onWorld((size) => `c${size}`, 'run', '--output', 'json')],
  ['CLI: resume, steps', 2000, onJournal('resume', 'p', '--no-progress')],
  ['CLI: log, steps', 2000, onJournal('log', 'p')],
];

const table = [];
for (const [feature, size, prepare] of CASES) {
  const [small, large] = [{}, {}];
  for (const [result, n] of [
    [small, size],
    [large, size * 10],
  ]) {
    const work = await prepare(n);
    result.ms = await medianMs(3, async () => {
      result.megabytes = await work();
    });
  }
  const memory = { MB: small.megabytes, '10×: MB': large.megabytes };
  table.push({ feature, size, ms: small.ms, '10×: ms': large.ms, growth: large.ms / small.ms, ...memory });
}
printTable(table);

const worker = pursuing({ registry: chain(3) }, 'c3');
const heaps = [];
for (const count of [10_000, 90_000]) {
  await inParallel(count, 50, worker);
  globalThis.gc();
  heaps.push(process.memoryUsage().heapUsed / 2 ** 20);
}
printTable([{ 'heap after 10,000 pursuits, MB': heaps[0], 'after 100,000': heaps[1] }]);
