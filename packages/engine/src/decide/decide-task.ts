import type { PursuitState } from '../state/state.js';
import type { Move } from './moves.js';

/** A task has no route: its next step is whatever its agent last asked for. */
export function decideTask({ requested, steps }: PursuitState): Move | undefined {
  return requested === undefined || steps.has(requested)
    ? undefined
    : { type: 'call', subject: { affordance: requested } };
}
