import { GrailError, type JournalRecord, type PursuitEvent } from '@grail/model';
import { fold, initialState } from './fold.js';
import type { PursuitState } from './state.js';

/** Folds records as a store streams them. */
export class Replayer {
  /** Undefined until the first event. */
  state?: PursuitState;
  readonly #last: number;

  /** Events after number `last` are passed over. */
  constructor(last: number = Number.POSITIVE_INFINITY) {
    this.#last = last;
  }

  readonly onRecord = ({ seq, events }: JournalRecord): void => {
    for (const [index, event] of events.entries()) if (seq + index <= this.#last) this.add(event);
  };

  add(event: PursuitEvent): PursuitState {
    if (event.type === 'pursuit.started') this.state ??= initialState(event);
    if (this.state === undefined) throw new GrailError('DAMAGED', 'The journal does not begin with a start.');
    fold(this.state, event);
    return this.state;
  }
}
