import { type EventBody, GrailError, isGrailError, type PursuitResult } from '@grail/model';
import type { Host } from '../host.js';
import { resultOf } from '../projections/result.js';
import { postTo } from '../shell/inbox.js';
import type { RunOptions } from '../shell/options.js';
import type { PursuitState } from '../state/state.js';
import { statusOf } from '../state/status.js';
import { load } from './read.js';
import { takeTurn, wakeWorkers } from './take-turn.js';

export interface PostOptions extends RunOptions {
  /** False records the decision and leaves the pursuit for a later resume. */
  resume?: boolean;
}

export interface Message {
  key: string;
  event: EventBody;
  /** What to refuse with if another post was first. Without it, a repeat is harmless. */
  conflict?: string;
}

/** Leaves a decision in the inbox, then continues the pursuit unless another process is running it. */
export async function post(
  host: Host,
  known: PursuitState,
  message: Message,
  options: PostOptions,
): Promise<PursuitResult> {
  const id = known.start.pursuitId;
  const isFirst = await postTo(host.store, id, { key: message.key, event: { at: Date.now(), ...message.event } });
  if (!isFirst && message.conflict) throw new GrailError('CONFLICT', message.conflict);

  if (known.workers) {
    await wakeWorkers(host, known, options);
    return resultOf(known);
  }
  const handOver = (text: string): void => options.onNotice?.({ type: 'handed-over', message: text });
  const recordOnly = options.resume === false;
  let hadLock = false;
  const prepare = (): void => {
    hadLock = true;
  };
  try {
    const state = await takeTurn(host, id, { recordOnly, prepare }, options);
    if (message.conflict && !state.drained.has(message.key)) throw new GrailError('CONFLICT', message.conflict);
    if (state.start.task && statusOf(state) === 'running') handOver('Recorded. The task goes on when its agent does.');
    else if (recordOnly) handOver('Recorded. The pursuit goes on when it is resumed.');
    return resultOf(state);
  } catch (error) {
    if (hadLock || !isGrailError(error, 'BUSY')) throw error;
    handOver('Recorded. The process that is running the pursuit will act on it.');
    return resultOf(await load(host, id));
  }
}
