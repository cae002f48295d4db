import type { CallSubject } from '@grail/model';
import { expiryOf, hasExpired, type Invocation, type PursuitState } from '../state/state.js';
import type { Move } from './moves.js';

/** Carries on with the calls that have begun. */
export function decideOpen(state: PursuitState, now: number): Move | undefined {
  const isStopping = state.end === undefined && Boolean(state.cancel ?? state.denial);
  for (const invocation of inPlay(state)) {
    const { status, approval, wait, retryAt = 0 } = invocation;
    if (status === 'sent' || status === 'in_doubt') continue;
    const subject = subjectOf(invocation);
    if (isStopping) return { type: 'abandon', subject };
    if (status === 'retry' && retryAt <= now) return { type: 'call', subject };
    if (!hasExpired(expiryOf(invocation), now)) continue;
    if (status === 'awaiting_approval' && approval)
      return { type: 'record', event: { type: 'approval.expired', request: approval.request } };
    return {
      type: 'abandon',
      subject,
      cause: { kind: 'failed', message: `The wait for ${JSON.stringify(wait?.name)} expired` },
    };
  }
  return undefined;
}

/** When the next retry is due. An expiry is not waited for: whoever next opens the pursuit finds it. */
export function wakeTime(state: PursuitState): number | undefined {
  let earliest: number | undefined;
  for (const { status, retryAt = 0 } of inPlay(state)) {
    if (status === 'retry') earliest = Math.min(retryAt, earliest ?? retryAt);
  }
  return earliest;
}

/** While a login runs again, the calls that need its token wait for it. */
function inPlay({ open }: PursuitState): Iterable<Invocation> {
  let refresh: Invocation | undefined;
  for (const invocation of open) if (invocation.refresh) refresh = invocation;
  return refresh ? [refresh] : open;
}

function subjectOf({ invocation, affordance, undoes, sources, refresh }: Invocation): CallSubject {
  return { invocation, affordance, undoes, sources, refresh };
}
