import assert from 'node:assert/strict';
import os from 'node:os';
import { namedKills, randomKill } from './kills.mjs';
import { seeded } from './random.mjs';
import { SCENARIOS } from './steps.mjs';
import { runTrial } from './trial.mjs';

const KILLS_PER_PURSUIT = 4;

/**
 * Kills pursuits until at least `kills` have landed, and reports those that did not end as an unkilled one does.
 * Each pursuit starts with a named point of its own, in seeded order, until none is left; its later kills are random.
 *
 * The other options reach every command: `args` (such as `--journal URL`), `env`, `concurrency`, and `skipFlush`
 * (`file` or `directory`), which turns that kind of flush into a no-op.
 */
export async function runCampaign({ kills, seed, onProgress, ...options }) {
  const random = seeded(seed);
  const scenarios = Object.keys(SCENARIOS);
  const unkilled = Object.fromEntries(
    await Promise.all(scenarios.map(async (scenario) => [scenario, await runUnkilled(scenario, options)])),
  );
  const named = random.shuffle(
    scenarios.flatMap((scenario) => namedKills(unkilled[scenario], random).map((first) => ({ scenario, first }))),
  );
  const report = { pursuits: 0, namedPoints: named.length, namedPointsHit: 0, landed: [], doubts: 0, failures: [] };

  async function runNext() {
    const index = report.pursuits++;
    const own = seeded(`${seed}/${index}`);
    const { scenario = own.pick(scenarios), first } = named[index] ?? {};
    const plan = Array.from({ length: KILLS_PER_PURSUIT }, () => randomKill(unkilled[scenario], own));
    const trial = { scenario, kills: first ? plan.with(0, first) : plan };
    try {
      const { outcome, landed, doubts, appends } = await runTrial(trial, options);
      report.landed.push(...landed);
      report.doubts += doubts;
      assert.deepEqual(outcome, unkilled[scenario].outcome);
      // Steps that overlap may share a flush, and so does a retry whose wait is over by the time it is recorded.
      const mayHaveShared = options.concurrency > 1 || appends < unkilled[scenario].appends;
      if (first && landed[0]?.index === 0) report.namedPointsHit++;
      else assert.ok(!first || mayHaveShared, 'The pursuit never came to its named point');
    } catch (error) {
      report.failures.push({ ...trial, problem: error.message });
    }
    onProgress?.(report);
  }

  const work = async () => {
    while (report.landed.length < kills && report.failures.length === 0) await runNext();
  };
  await Promise.all(Array.from({ length: os.availableParallelism() }, work));
  return report;
}

async function runUnkilled(scenario, options) {
  const run = await runTrial({ scenario, kills: [] }, options);
  assert.equal(run.outcome.status, SCENARIOS[scenario].status);
  assert.equal(run.outcome.undos.length, SCENARIOS[scenario].undos);
  return run;
}
