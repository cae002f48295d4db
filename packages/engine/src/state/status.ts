import type { PursuitSummary, Status } from '@grail/model';
import { undoesAfter } from '@grail/recovery';
import { expiryOf, type PursuitState } from './state.js';

export function statusOf(state: PursuitState): Status {
  let status: Status | undefined;
  for (const invocation of state.open) {
    if (invocation.status === 'sent') return 'running';
    if (invocation.status === 'in_doubt') status = 'in_doubt';
    if (invocation.status === 'awaiting_approval' || invocation.status === 'awaiting_signal')
      status ??= invocation.status;
  }
  if (status) return status;
  if (state.end === undefined || isUndoing(state)) return 'running';
  return state.isUndone ? 'undone' : state.end.status;
}

/** Whether undos are under way or due. */
export function isUndoing({ start, end, recovery }: PursuitState): boolean {
  if (recovery) return recovery.elapsedMs === undefined;
  return end !== undefined && start.recover && undoesAfter(end.status);
}

export function summaryOf(state: PursuitState): PursuitSummary {
  const { start, updatedAt, failedUndos } = state;
  const summary: PursuitSummary = {
    status: statusOf(state),
    goal: state.title,
    startedAt: start.at,
    updatedAt,
  };
  if (failedUndos > 0) summary.failedUndos = failedUndos;
  for (const invocation of state.open) {
    const expiresAt = expiryOf(invocation);
    if (expiresAt !== undefined) summary.expiresAt = Math.min(expiresAt, summary.expiresAt ?? expiresAt);
  }
  return summary;
}
