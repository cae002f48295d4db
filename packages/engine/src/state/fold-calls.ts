import type { EventOf } from '@grail/model';
import { endStep } from './fold-steps.js';
import { observeCall, observeSkip } from './observations.js';
import { type Invocation, invocationOf, type PursuitState } from './state.js';

export function startCall(state: PursuitState, call: EventOf<'call.started'>): void {
  const { invocation: id, affordance, undoes, sources } = call;
  const invocation: Invocation = { invocation: id, affordance, undoes, sources, status: 'sent', call };
  state.invocations.set(id, invocation);
  state.open.add(invocation);
}

export function finishCall(state: PursuitState, event: EventOf<'call.finished'>): void {
  const invocation = invocationOf(state, event.invocation);
  state.observations.push(observeCall(state.start.pursuitId, invocation.call, event));
  invocation.status = event.verdict;
  invocation.error = event.error;
  if (event.verdict === 'in_doubt') return;

  const { affordance, error = 'the call failed' } = invocation;
  state.open.delete(invocation);
  if (invocation.undoes !== undefined) advanceRecovery(state);
  else if (event.verdict === 'failed') {
    endStep(state, { type: 'closed', affordance, cause: { kind: 'failed', message: error } });
  } else {
    state.completed.push(invocation);
    endStep(state, { type: 'succeeded', affordance, outputs: event.outputs ?? {}, missing: event.missing });
  }
}

export function skipUndo(state: PursuitState, event: EventOf<'recovery.skipped'>): void {
  state.observations.push(observeSkip(state.start.pursuitId, invocationOf(state, event.undoes).affordance, event));
  advanceRecovery(state);
}

function advanceRecovery({ recovery }: PursuitState): void {
  if (recovery) recovery.visited++;
}
