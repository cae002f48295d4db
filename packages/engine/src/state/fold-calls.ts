import type { CallFinished, EventOf, RecoveryResult } from '@grail/model';
import { endStep } from './fold-steps.js';
import { observeCall, observeSkip } from './observations.js';
import { type Invocation, invocationOf, type PursuitState } from './state.js';

export function startCall(state: PursuitState, call: EventOf<'call.started'>): void {
  const { invocation: id, affordance, undoes, sources } = call;
  const earlier = state.invocations.get(id);
  if (earlier) {
    earlier.status = 'sent';
    earlier.call = call;
    return;
  }
  const first: Invocation = {
    invocation: id,
    affordance,
    undoes,
    sources,
    status: 'sent',
    call,
    attempts: 0,
    resolutions: 0,
  };
  state.invocations.set(id, first);
  state.open.add(first);
}

export function finishCall(state: PursuitState, event: EventOf<'call.finished'>): void {
  const invocation = invocationOf(state, event.invocation);
  // An unknown outcome that cannot have done harm is shown as the failure that it counts as.
  const outcome = event.verdict === 'failed' ? { ...event, answer: 'failed' as const } : event;
  state.observations.push(observeCall(state.start.pursuitId, invocation.call, outcome));
  if (!event.interrupted) invocation.attempts++;
  if (!invocation.mayHaveActed || event.answer === 'unknown' || event.verdict === 'failed')
    invocation.error = event.error;
  invocation.mayHaveActed ||= event.answer === 'unknown';
  invocation.retryAt = event.retryAt;
  conclude(state, invocation, event);
}

export function abandonCall(state: PursuitState, event: EventOf<'call.abandoned'>): void {
  conclude(state, invocationOf(state, event.invocation), event);
}

export function resolveCall(state: PursuitState, event: EventOf<'call.resolved'>): void {
  const invocation = invocationOf(state, event.invocation);
  const { verdict, outputs, by, note } = event;
  invocation.resolutions++;
  invocation.mayHaveActed = false;
  invocation.retryAt = undefined;
  if (verdict === 'failed') invocation.error = `${invocation.error}; it was then resolved as failed`;
  if (verdict !== 'retry') {
    const response = { resolved: verdict, ...(by !== undefined && { by }), ...(note !== undefined && { note }) };
    const outcome = { answer: verdict, durationMs: 0, response, outputs };
    state.observations.push(observeCall(state.start.pursuitId, invocation.call, outcome));
  }
  conclude(state, invocation, event);
}

export function skipUndo(state: PursuitState, event: EventOf<'recovery.skipped'>): void {
  state.observations.push(observeSkip(state.start.pursuitId, invocationOf(state, event.undoes).affordance, event));
  endUndo(state, event.undoes, 'SKIPPED');
}

type Conclusion = Pick<CallFinished, 'verdict' | 'outputs' | 'missing'>;

function conclude(state: PursuitState, invocation: Invocation, { verdict, outputs = {}, missing }: Conclusion): void {
  invocation.status = verdict;
  if (verdict === 'retry' || verdict === 'in_doubt') return;

  const { affordance, undoes, error = 'the call failed' } = invocation;
  state.open.delete(invocation);
  if (undoes !== undefined) endUndo(state, undoes, verdict === 'succeeded' ? 'RECOVERED' : 'RECOVERY_FAILED');
  else if (verdict === 'failed')
    endStep(state, { type: 'closed', affordance, cause: { kind: 'failed', message: error } });
  else {
    state.completed.push(invocation);
    endStep(state, { type: 'succeeded', affordance, outputs, missing });
  }
}

function endUndo(state: PursuitState, undoes: string, result: RecoveryResult): void {
  const original = invocationOf(state, undoes);
  state.failedUndos += Number(result === 'RECOVERY_FAILED') - Number(original.undone === 'RECOVERY_FAILED');
  original.undone = result;
  if (state.recovery) state.recovery.visited++;
}
