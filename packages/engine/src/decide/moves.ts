import type { CallSubject, Cause, EventBody, PursuitEnded } from '@grail/model';

/** What the shell does next. Clocks, ids and I/O come in only when it is performed. */
export type Move =
  | { type: 'record'; event: EventBody }
  /** Without an invocation id, this is the first attempt. */
  | { type: 'call'; subject: Omit<CallSubject, 'invocation'> & { invocation?: string } }
  | { type: 'abandon'; subject: CallSubject; cause?: Cause }
  | { type: 'end'; ending: Pick<PursuitEnded, 'status' | 'blockers' | 'unused'> }
  | { type: 'complete-recovery' };
