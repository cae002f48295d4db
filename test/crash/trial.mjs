import assert from 'node:assert/strict';
import path from 'node:path';
import { checkDoubts, checkHistory, outcomeOf } from './checks.mjs';
import { runCommand, waitForOrphans } from './command.mjs';
import { callsInFlight, losePower, readDisk } from './disk.mjs';
import { readLedger } from './ledger.mjs';
import { SCENARIOS, STEPS } from './steps.mjs';
import { withWorld } from './world.mjs';

const EXITS = { reached: 0, unresolvable: 1, in_doubt: 3 };
const MOST_COMMANDS = 200;

/**
 * Carries one pursuit to its end. Each command meets the next of `kills`, and those after the last run freely.
 * Throws where a guarantee is broken.
 */
export function runTrial({ scenario, kills }, options = {}) {
  return withWorld(async (root) => {
    const trial = new Trial(root, scenario, options);
    const began = performance.now();
    const result = await trial.finish(kills);
    const durationMs = performance.now() - began;
    await trial.audit(result);
    const counts = { appends: readDisk(root, 'append').length, calls: readLedger(root, 'call').length };
    const { landed, doubts } = trial;
    return { outcome: outcomeOf(root, result, trial.concurrency), landed, doubts, durationMs, ...counts };
  });
}

class Trial {
  landed = [];
  doubts = 0;

  constructor(root, scenario, { concurrency = 1, args = [], ...processOptions }) {
    // The id is unique, since pursuits may share a database.
    const id = path.basename(root).toLowerCase();
    const runArgs = concurrency > 1 ? ['--concurrency', String(concurrency)] : [];
    Object.assign(this, { root, id, scenario, concurrency, args, runArgs, processOptions });
  }

  async finish(kills) {
    let command = this.#continuation();
    for (let index = 0; index < MOST_COMMANDS; index++) {
      const kill = kills[index];
      const exit = await this.#run([...command, ...this.runArgs], kill);
      if (exit.isKilled) this.#afterKill(kill, index);
      const isBlockedByOrphan = exit.stderr.includes('is still running as process');
      if (isBlockedByOrphan) await waitForOrphans(this.root);
      if (exit.isKilled || isBlockedByOrphan) {
        command = this.#continuation();
        continue;
      }
      const result = reportOf(command, exit);
      assert.equal(exit.code, EXITS[result.status], `${command[0]} left the pursuit ${result.status}: ${exit.stderr}`);
      if (result.status !== 'in_doubt') return result;
      checkDoubts(result, this.landed, this.concurrency);
      command = await this.#settlement(result.pending);
    }
    assert.fail(`The pursuit had not ended after ${MOST_COMMANDS} commands`);
  }

  async audit(result) {
    checkHistory(this.root, result, this.landed, this.concurrency);
    const [replay, verify] = await Promise.all(['replay', 'verify'].map((name) => this.#run([name, this.id])));
    assert.deepEqual(reportOf(['replay'], replay), result, 'replay differs from the live result');
    assert.equal(verify.code, 0, `verify failed: ${verify.stderr}`);
  }

  #run(command, kill) {
    return runCommand(this.root, [...command, ...this.args], { ...this.processOptions, kill });
  }

  #afterKill(kill, index) {
    assert.ok(kill, 'Something else killed the CLI');
    const hasLostBytes = kill.loss !== undefined && losePower(this.root, this.id, kill.loss);
    this.landed.push({ ...kill, index, hasLostBytes, inFlight: callsInFlight(this.root, this.id) });
  }

  /** Once a call has left, the pursuit must exist. From then on, `resume` serves as well as `run --id`. */
  #continuation() {
    const resumes = readLedger(this.root, 'call').length > 0 && this.landed.at(-1)?.next === 'resume';
    return resumes ? ['resume', this.id] : ['run', '--id', this.id, ...SCENARIOS[this.scenario].args];
  }

  /** Does what an operator would: looks the call up outside, and says what became of it. */
  async #settlement([{ affordance, invocationId }, another]) {
    const { over, gives, attempts } = STEPS[affordance];
    if (over === 'stdio') await waitForOrphans(this.root);
    const lookUp = (type) => readLedger(this.root, type).find(({ id }) => id === invocationId);
    const effect = lookUp('effect');
    const withoutEffect = lookUp('refusal') && !attempts ? '--failed' : '--retry';
    const verdict = effect
      ? ['--succeeded', '--outputs', JSON.stringify({ [gives]: effect.receipt })]
      : [withoutEffect];
    this.doubts++;
    return ['resolve', this.id, ...verdict, ...(another ? ['--step', affordance] : [])];
  }
}

function reportOf([name], { code, stdout, stderr }) {
  assert.ok(stdout.startsWith('{'), `${name} exited with ${code} and no result: ${stderr}`);
  return JSON.parse(stdout);
}
