import { setTimeout as sleep } from 'node:timers/promises';
import { type CallSubject, excerpt, GrailError } from '@grail/model';
import { type Attempt, keepsId, verdictFor, waitBeforeRetry } from '../decide/verdict.js';
import { invocationOf, type PursuitState } from '../state/state.js';
import { type Call, callFor } from './call.js';
import type { Landing } from './flight.js';
import type { Protocols } from './protocols.js';
import type { Reading } from './read-answer.js';
import type { Session } from './session.js';
import { outcomeOf, outputsMatch } from './tests.js';
import { lackingError } from './wrong-shell.js';

// An orphan is often just about to finish.
const ORPHAN_WAIT_MS = 2000;
const ORPHAN_POLL_MS = 50;

/** Records how an attempt ended and what follows from it. */
export function finishCall(session: Session, { call, reading: given, hints, interrupted, durationMs }: Landing): void {
  const reading = unlessTooEarly(session, call, given);
  const { state, protocols } = session;
  const invocation = invocationOf(state, call.subject.invocation);
  const isWrongShell =
    session.isResumed && !state.start.task && hints.lacking === true && protocols.lackedFor(call.config).length === 0;
  const { answer, response, outputs, missing, error } = reading;
  const { repeat, retryAfterMs } = hints;
  const attempt: Attempt = { status: answer, repeat, retryAfterMs, interrupted: interrupted || isWrongShell };
  const verdict = verdictFor(attempt, call.rules, invocation);
  const isStepDone = verdict === 'succeeded' && call.subject.undoes === undefined;
  session.record({
    type: 'call.finished',
    invocation: invocation.invocation,
    answer,
    verdict,
    durationMs,
    response,
    outputs,
    missing,
    error,
    outcome: isStepDone ? outcomeOf(session.host, call.affordance, reading) : undefined,
    unchanged: hints.unchanged || undefined,
    keepsId: keepsId(attempt, call.rules) || undefined,
    interrupted: attempt.interrupted || undefined,
    retryAt:
      verdict === 'retry' ? Date.now() + waitBeforeRetry(attempt, call.rules, invocation, Math.random()) : undefined,
  });
  if (invocation.refresh && verdict === 'failed')
    session.vault.failures.set(invocation.affordance, reading.error ?? '');
  if (isWrongShell) session.halt(lackingError(state, call, `cannot start in this process: ${reading.error}`));
}

/** Settles the calls that were in flight when the last writer died. */
export async function finishInterruptedCalls(session: Session): Promise<void> {
  const { state, protocols } = session;
  for (const invocation of [...state.open]) {
    if (invocation.status === 'in_doubt' || invocation.call === undefined) continue;
    const call = callFor(state, invocation, protocols);
    const isSentAgain = call.rules.harmless || call.rules.idempotent;
    if (isSentAgain) await refuseWhileLingering(state, invocation, protocols);
    if (invocation.status !== 'sent') continue;
    const reading = { answer: 'unknown', error: 'The process stopped during the call' } as const;
    finishCall(session, { call, reading, hints: {}, interrupted: true, durationMs: 0 });
  }
}

/** A call is neither sent again nor settled while what it started may still act. */
export async function refuseWhileLingering(
  state: PursuitState,
  subject: CallSubject,
  protocols: Protocols,
): Promise<void> {
  const { binding, scope } = callFor(state, subject, protocols);
  const deadline = Date.now() + ORPHAN_WAIT_MS;
  for (let orphan = await binding.lingering?.(scope); orphan !== undefined; orphan = await binding.lingering?.(scope)) {
    if (Date.now() > deadline) {
      throw new GrailError(
        'BUSY',
        `Step "${subject.affordance}" is still running as ${orphan}. Let it end, or end it.`,
      );
    }
    await sleep(ORPHAN_POLL_MS);
  }
}

/** A poll whose outputs do not yet meet `until` counts as an attempt that failed. */
function unlessTooEarly({ host }: Session, { affordance: { until }, subject }: Call, reading: Reading): Reading {
  if (!until || subject.undoes !== undefined || reading.answer !== 'succeeded' || outputsMatch(host, until, reading))
    return reading;
  return {
    ...reading,
    answer: 'failed',
    error: `"until" does not hold for ${excerpt(JSON.stringify(reading.outputs ?? {}))}`,
  };
}
