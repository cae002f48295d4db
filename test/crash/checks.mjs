import assert from 'node:assert/strict';
import { readLedger } from './ledger.mjs';
import { STEPS } from './steps.mjs';

/** What must be the same with and without kills. Steps that overlap have no fixed order, and so nor have their undos. */
export function outcomeOf(root, { status, worldstate, observations, recovery, unused, blockers }, concurrency) {
  const inOrder = (items) => (concurrency > 1 ? items.toSorted() : items);
  const successes = observations.filter(({ result }) => result === 'SUCCESS');
  return {
    status,
    worldstate,
    unused,
    blockers: blockers.length,
    outputs: Object.fromEntries(successes.map(({ invocation, outputs }) => [invocation.affordance, outputs])),
    recovery: { ...recovery, durationMs: undefined },
    effects: inOrder(readLedger(root, 'effect').map(({ receipt }) => receipt)),
    undos: inOrder([...new Set(readLedger(root, 'undo').map(({ step }) => step))]),
  };
}

export function checkDoubts({ pending }, kills, concurrency) {
  assert.ok(pending.length <= concurrency, `${pending.length} doubts at once`);
  for (const { affordance, undo } of pending) {
    const { readOnly, idempotent } = STEPS[affordance];
    assert.ok(!(readOnly || idempotent || undo), `A call of ${affordance} is in doubt, though it is safe to repeat`);
    const wasInFlight = kills.some(({ inFlight }) => inFlight?.includes(affordance) ?? true);
    assert.ok(wasInFlight, `${affordance} is in doubt, though it was in flight at no kill`);
  }
}

/** Holds the pursuit's own account against the ledger's. */
export function checkHistory(root, { observations }, kills, concurrency) {
  const effects = readLedger(root, 'effect');
  for (const { step } of effects) {
    const times = effects.filter((effect) => effect.step === step).length;
    assert.equal(times, 1, `${step} took effect ${times} times`);
  }
  for (const { step, id } of readLedger(root, 'undo')) {
    assert.equal(id, effects.find((effect) => effect.step === step)?.id, `The undo of ${step} named another call`);
  }

  const calls = readLedger(root, 'call');
  for (const name of new Set(calls.map((call) => call.name))) {
    const results = observations.filter((observation) => nameOf(observation) === name).map(({ result }) => result);
    const made = calls.filter((call) => call.name === name).length;
    assert.ok(made <= results.length, `${name} was called ${made} times, and the journal knows of ${results.length}`);
    const ranAgain = results.slice(0, -1).some((result) => result === 'SUCCESS' || result === 'RECOVERED');
    assert.ok(!ranAgain, `${name} ran again after it had finished`);
  }

  const unknown = observations.filter(({ result }) => ['UNKNOWN', 'RECOVERY_FAILED'].includes(result)).length;
  const inFlight = kills.reduce((sum, kill) => sum + Math.min(kill.inFlight?.length ?? concurrency, concurrency), 0);
  assert.ok(unknown <= inFlight, `${unknown} outcomes were unknown, with ${inFlight} calls in flight at the kills`);
}

function nameOf({ phase, invocation }) {
  return phase === 'recovery' ? `undo-${invocation.affordance}` : invocation.affordance;
}
