import type { Invocation, PursuitState } from '../state/state.js';
import type { Move } from './moves.js';

/** Carries on with the calls that have begun. */
export function decideOpen(state: PursuitState, now: number): Move | undefined {
  for (const open of awaitingRetry(state)) {
    const { invocation, affordance, undoes, sources, retryAt = 0 } = open;
    if (state.cancel && undoes === undefined) return { type: 'abandon', invocation: open };
    if (retryAt <= now) return { type: 'call', subject: { invocation, affordance, undoes, sources } };
  }
  return undefined;
}

/** When there will be a move again without anyone's help. */
export function wakeTime(state: PursuitState): number | undefined {
  const times = awaitingRetry(state).map(({ retryAt = 0 }) => retryAt);
  return times.length > 0 ? Math.min(...times) : undefined;
}

function awaitingRetry({ open }: PursuitState): Invocation[] {
  return [...open].filter(({ status }) => status === 'retry');
}
