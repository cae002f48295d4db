import type { Cause, EventOf } from '@grail/model';
import { openInvocation, refuse } from './fold-calls.js';
import { type Invocation, type PursuitState, subjectKey } from './state.js';

export function findRequest({ open }: PursuitState, request: string): Invocation | undefined {
  return [...open].find(({ status, approval }) => status === 'awaiting_approval' && approval?.request === request);
}

export function requestApproval(state: PursuitState, event: EventOf<'approval.requested'>): void {
  const invocation = openInvocation(state, event);
  invocation.status = 'awaiting_approval';
  invocation.approval = event;
}

export function decideApproval(state: PursuitState, event: EventOf<'approval.decided'>): void {
  const invocation = findRequest(state, event.request);
  if (!invocation?.approval) return;
  const { approved, by, note, replan } = event;
  invocation.decision = event;
  if (approved) {
    invocation.status = 'retry';
    state.approved.set(subjectKey(invocation), invocation.approval.digest);
  } else deny(state, invocation, `Rejected${by ? ` by ${by}` : ''}${note ? `: ${note}` : ''}`, replan);
}

export function expireApproval(state: PursuitState, event: EventOf<'approval.expired'>): void {
  const invocation = findRequest(state, event.request);
  if (invocation) deny(state, invocation, 'The approval request expired');
}

/** A "no" to one call is a "no" to its purpose, unless the reviewer lets other routes be tried. */
function deny(state: PursuitState, invocation: Invocation, message: string, replan = false): void {
  const cause: Cause = { kind: 'denied', message };
  const { affordance, undoes, mayHaveActed } = invocation;
  if (!replan && undoes === undefined) state.denial ??= { affordance, cause };
  state.rejected.add(affordance);
  refuse(state, invocation, mayHaveActed ? 'in_doubt' : 'failed', cause);
}
