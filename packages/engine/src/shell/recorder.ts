import type { EventBody, EventOf, JournalWriter, ProgressEvent, PursuitEvent } from '@grail/model';
import { progressOf } from '../projections/progress.js';
import { type TraceListener, Tracer } from '../projections/trace.js';
import { fold } from '../state/fold.js';
import type { PursuitState } from '../state/state.js';

export interface Listeners {
  /** Hears of a milestone once it is durable. */
  onProgress?: ((event: ProgressEvent) => void) | undefined;
  onTrace?: TraceListener | undefined;
}

/** Applies events to the state at once and gathers them, so that an outcome and the next intent share a flush. */
export class Recorder {
  readonly state: PursuitState;
  /** What a listener threw. The pursuit stops at the next safe point and rejects with it. */
  listenerFailure?: { error: unknown };
  readonly #writer: JournalWriter;
  readonly #onProgress: Listeners['onProgress'];
  readonly #tracer: Tracer | undefined;
  readonly #clockAtStart: number;
  #events: PursuitEvent[] = [];
  #progress: ProgressEvent[] = [];

  constructor(state: PursuitState, writer: JournalWriter, { onProgress, onTrace }: Listeners) {
    this.state = state;
    this.#writer = writer;
    this.#onProgress = onProgress;
    this.#tracer = onTrace && new Tracer(onTrace);
    this.#clockAtStart = performance.now() - (Date.now() - state.start.at);
  }

  get elapsedMs(): number {
    return performance.now() - this.#clockAtStart;
  }

  record(body: EventBody): void {
    const event = stamp(body);
    fold(this.state, event);
    this.#events.push(event);
    if (this.#onProgress) for (const progress of progressOf(this.state, event)) this.#progress.push(progress);
    if (this.#tracer) this.#tell(() => this.#tracer?.follow(this.state, event));
  }

  async flush(): Promise<void> {
    if (this.#events.length === 0) return;
    const [events, progress] = [this.#events, this.#progress];
    this.#events = [];
    this.#progress = [];
    await this.#writer.append(events);
    for (const event of progress) this.#tell(() => this.#onProgress?.(event));
  }

  #tell(listener: () => void): void {
    if (this.listenerFailure) return;
    try {
      listener();
    } catch (error) {
      this.listenerFailure = { error };
    }
  }
}

export function stamp<Body extends EventBody>(body: Body): EventOf<Body['type']> & Body {
  return { at: Date.now(), ...body } as EventOf<Body['type']> & Body;
}
