import type { CallSubject } from '@grail/model';
import type { Invocation, PursuitState } from '../state/state.js';
import type { Move } from './moves.js';

/** Carries on with the calls that have begun. */
export function decideOpen(state: PursuitState, now: number): Move | undefined {
  const isStopping = state.end === undefined && Boolean(state.cancel ?? state.denial);
  for (const invocation of inPlay(state)) {
    const { status, approval, retryAt = 0 } = invocation;
    if (status !== 'retry' && status !== 'awaiting_approval') continue;
    if (isStopping) return { type: 'abandon', subject: subjectOf(invocation) };
    if (status === 'retry' && retryAt <= now) return { type: 'call', subject: subjectOf(invocation) };
    if (status === 'awaiting_approval' && approval?.expiresAt !== undefined && approval.expiresAt <= now) {
      return { type: 'record', event: { type: 'approval.expired', request: approval.request } };
    }
  }
  return undefined;
}

/** When the next retry is due. An expiry is not waited for: whoever next opens the pursuit finds it. */
export function wakeTime(state: PursuitState): number | undefined {
  const times = inPlay(state).flatMap(({ status, retryAt = 0 }) => (status === 'retry' ? retryAt : []));
  return times.length > 0 ? Math.min(...times) : undefined;
}

/** While a login runs again, the calls that need its token wait for it. */
function inPlay({ open }: PursuitState): Invocation[] {
  const invocations = [...open];
  const refresh = invocations.findLast((invocation) => invocation.refresh);
  return refresh ? [refresh] : invocations;
}

function subjectOf({ invocation, affordance, undoes, sources, refresh }: Invocation): CallSubject {
  return { invocation, affordance, undoes, sources, refresh };
}
