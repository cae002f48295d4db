// Prints the store's throughput on a throw-away cluster. After a build: npx jiti test/cluster/postgres-speed.ts
import assert from 'node:assert/strict';
import { medianMs, printTable } from '../../bench/support/measure.mjs';
import { Grail } from '../../packages/runtime/dist/index.js';
import { startPostgres } from '../support/postgres.js';

const binding = {
  protocol: 'instant',
  schema: { type: 'object' },
  sources: [],
  prepare: () => ({
    summary: 'step',
    record: {},
    send: async () => ({ status: 'succeeded', response: {}, sources: {} }),
  }),
};

const postgres = await startPostgres();
try {
  printTable([await measure(1, 1000, 1), await measure(200, 10, 50)]);
} finally {
  await postgres.stop();
}

async function measure(pursuits: number, steps: number, atOnce: number) {
  const registry = Object.fromEntries(Array.from({ length: steps }, (_, index) => [`s${index}`, stepAt(index)]));
  const grail = new Grail({ registry, worldstate: {}, bindings: [binding], journal: await postgres.createDatabase() });
  const ms = await medianMs(5, async () => {
    let started = 0;
    const work = async () => {
      while (started++ < pursuits) assert.equal((await grail.pursue(`c${steps}`)).status, 'reached');
    };
    await Promise.all(Array.from({ length: atOnce }, work));
  });
  await grail.close();
  return { Pursuits: pursuits, 'Steps each': steps, 'At once': atOnce, 'Steps/s': (pursuits * steps * 1000) / ms };
}

function stepAt(index: number) {
  const [id, preconditions, effects] = [`s${index}`, index > 0 ? [`c${index}`] : [], [`c${index + 1}`]];
  return { id, action: id, type: 'task', preconditions, effects, inputs: {}, binding: { protocol: 'instant' } };
}
