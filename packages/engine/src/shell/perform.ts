import type { Move } from '../decide/moves.js';
import { newId } from '../new-id.js';
import { subjectKey } from '../state/state.js';
import { abandon, beginCall } from './begin-call.js';
import { callFor, type ReadyCall } from './call.js';
import type { Session } from './session.js';

/** Records a move. A call is returned unsent, as its intent must be flushed first. */
export function perform(session: Session, move: Move): ReadyCall | undefined {
  switch (move.type) {
    case 'call': {
      const { subject } = move;
      const invocation = subject.invocation ?? session.state.keptIds.get(subjectKey(subject)) ?? newId();
      return beginCall(session, { invocation, ...subject });
    }
    case 'record':
      session.record(move.event);
      break;
    case 'abandon':
      return abandon(session, callFor(session.state, move.subject, session.protocols), move.cause);
    case 'end':
      session.record({ type: 'pursuit.ended', ...move.ending, elapsedMs: session.elapsedMs });
      break;
    case 'complete-recovery':
      session.record({ type: 'recovery.completed', elapsedMs: session.elapsedMs });
      break;
  }
  return undefined;
}
