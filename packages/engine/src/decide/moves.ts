import type { CallSubject, EventBody, PursuitEnded } from '@grail/model';

/** What the shell does next. Clocks, ids and I/O come in only when it is performed. */
export type Move =
  | { type: 'record'; event: EventBody }
  | { type: 'call'; subject: Omit<CallSubject, 'invocation'> }
  | { type: 'end'; ending: Pick<PursuitEnded, 'status' | 'blockers' | 'unused'> }
  | { type: 'complete-recovery' };
