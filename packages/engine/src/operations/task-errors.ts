import { GrailError } from '@grail/model';
import { pendingOf } from '../projections/pending.js';
import type { PursuitState, StepFact } from '../state/state.js';
import { statusOf } from '../state/status.js';

/** Throws unless the task may take a new step. */
export function checkActive(state: PursuitState): void {
  if (state.end || statusOf(state) !== 'running') throw obstacleOf(state);
}

/** Why a step gave no value: its own fate where it has one, or else what holds up the task. */
export function obstacleOf(state: PursuitState, fact?: StepFact): GrailError {
  const id = state.start.pursuitId;
  if (fact?.type === 'closed' && !state.cancel) {
    const { kind, message } = fact.cause;
    return new GrailError(
      kind === 'denied' ? 'DENIED' : 'EFFECT_FAILED',
      `${JSON.stringify(fact.affordance)}: ${message}`,
    );
  }
  const [pending] = pendingOf(state);
  const step = JSON.stringify(pending?.affordance);
  if (pending?.type === 'approval') {
    return new GrailError(
      'AWAITING_APPROVAL',
      `Task ${id} waits for approval of ${step} (request ${pending.request}).`,
    );
  }
  if (pending?.type === 'doubt') {
    return new GrailError('IN_DOUBT', `Task ${id} waits to be told what became of ${step}: ${pending.reason}`);
  }
  const status = statusOf(state);
  return new GrailError(status === 'denied' ? 'DENIED' : 'CONFLICT', `Task ${id} has ended as ${status}.`);
}
