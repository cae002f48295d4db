// Pursuits on Grail's Temporal workers, beside Temporal with one activity for each step.
import { MANY_SHORT, ONE_LONG, timeContender } from '../support/contest.mjs';
import { printTable } from '../support/measure.mjs';
import { startPostgres, startTemporal } from '../support/servers.mjs';

async function rateOf(name, workload) {
  const [postgres, temporal] = await Promise.all([startPostgres(), startTemporal()]);
  try {
    const job = { name, ...workload, rounds: 3, postgres: postgres.url, temporal: temporal.address };
    return (await timeContender(job)).rate;
  } finally {
    await Promise.all([postgres.stop(), temporal.stop()]);
  }
}

const rows = [];
for (const workload of [ONE_LONG, MANY_SHORT]) {
  const [grail, temporal] = [await rateOf('grail-workers', workload), await rateOf('temporal', workload)];
  rows.push({ workload: workload.title, 'Grail, steps/s': grail, Temporal: temporal, ratio: grail / temporal });
}
printTable(rows);
