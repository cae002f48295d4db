// Grail beside its peers at equal durability. Steps do nothing and return a small object.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { printTable } from '../support/measure.mjs';
import { startPostgres } from '../support/servers.mjs';

const WORKLOADS = {
  '1 × 1,000 steps': { pursuits: 1, steps: 1000, atOnce: 1 },
  '200 × 10 steps, 50 at once': { pursuits: 200, steps: 10, atOnce: 50 },
};
const CONTENDERS = {
  memory: ['grail', 'langgraph'],
  file: ['grail', 'bare', 'langgraph'],
  postgres: ['grail', 'dbos', 'openworkflow'],
};

async function stepsPerSecond(job) {
  const child = fork(new URL('../contenders/time.mjs', import.meta.url), [JSON.stringify(job)]);
  let rate;
  child.on('message', (sent) => {
    rate = sent;
  });
  await once(child, 'close');
  if (rate === undefined) throw new Error(`${job.name} did not finish`);
  return rate;
}

const server = await startPostgres();
const rows = [];
try {
  for (const [workload, shape] of Object.entries(WORKLOADS)) {
    const rates = {};
    for (const [store, names] of Object.entries(CONTENDERS)) {
      rates[store] = {};
      for (const name of names)
        rates[store][name] = await stepsPerSecond({ name, store, postgres: server.url, ...shape });
    }
    for (const [store, { grail, bare, ...own }] of Object.entries(rates)) {
      // A file journal must beat every durable peer, wherever that keeps its records.
      const { dbos, openworkflow } = rates.postgres;
      const best = Math.max(...Object.values(own), ...(store === 'file' ? [dbos, openworkflow] : []));
      const peers = { LangGraph: own.langgraph, DBOS: own.dbos, OpenWorkflow: own.openworkflow };
      rows.push({
        workload,
        store,
        'Grail, steps/s': grail,
        ...peers,
        '× best peer': grail / best,
        'bare loop': bare,
        '% of bare': bare && (100 * grail) / bare,
      });
    }
  }
} finally {
  await server.stop();
}
printTable(rows);
