import { type Giver, hasUndo, undoOrder, undoSources } from '@grail/recovery';
import { affordanceOf, type Invocation, invocationOf, outputOf, type PursuitState } from '../state/state.js';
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
  const step = invocationOf(state, undoes);
  const affordance = affordanceOf(state, step.affordance);
  if (step.unchanged || !hasUndo(affordance)) return { type: 'record', event: { type: 'recovery.skipped', undoes } };
  const asGiver = ({ affordance: action }: Invocation): Giver => ({
    affordance: action,
    gave: (name) => outputOf(state, action, name) !== undefined,
  });
  const sources = affordance.undo && undoSources(affordance, step, () => state.completed.map(asGiver));
  return { type: 'call', subject: { affordance: step.affordance, undoes, sources } };
}
