import { hasUndo, undoOrder } from '@grail/recovery';
import { affordanceOf, invocationOf, type PursuitState } from '../state/state.js';
import { isUndoing } from '../state/status.js';
import type { Move } from './moves.js';

export function decideRecovery(state: PursuitState): Move | undefined {
  const { recovery } = state;
  if (!isUndoing(state)) return undefined;
  if (recovery === undefined) {
    return { type: 'record', event: { type: 'recovery.started', invocations: undoOrder(state.completed) } };
  }

  const undoes = recovery.queue[recovery.visited];
  if (undoes === undefined) return { type: 'complete-recovery' };
  const { affordance } = invocationOf(state, undoes);
  if (!hasUndo(affordanceOf(state, affordance))) return { type: 'record', event: { type: 'recovery.skipped', undoes } };
  return { type: 'call', subject: { affordance, undoes } };
}
