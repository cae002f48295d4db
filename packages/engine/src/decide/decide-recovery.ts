import type { PursuitEnded } from '@grail/model';
import { hasUndo, undoesAfter, undoOrder } from '@grail/recovery';
import { affordanceOf, invocationOf, type PursuitState } from '../state/state.js';
import type { Move } from './moves.js';

export function decideRecovery(state: PursuitState, end: PursuitEnded): Move | undefined {
  const { recovery } = state;
  if (recovery === undefined) {
    if (!state.start.recover || !undoesAfter(end.status)) return undefined;
    return { type: 'record', event: { type: 'recovery.started', invocations: undoOrder(state.completed) } };
  }
  if (recovery.elapsedMs !== undefined) return undefined;

  const undoes = recovery.queue[recovery.visited];
  if (undoes === undefined) return { type: 'complete-recovery' };
  const { affordance } = invocationOf(state, undoes);
  if (!hasUndo(affordanceOf(state, affordance))) return { type: 'record', event: { type: 'recovery.skipped', undoes } };
  return { type: 'call', subject: { affordance, undoes } };
}
