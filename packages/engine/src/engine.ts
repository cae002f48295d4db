import { randomUUID } from 'node:crypto';
import type { Binding, JournalStore, PursuitResult, PursuitStarted } from '@grail/model';
import { resultOf } from './projections/result.js';
import { Protocols } from './shell/protocols.js';
import { type Listeners, Recorder, stamp } from './shell/recorder.js';
import { run, type Surroundings } from './shell/run.js';
import { initialState } from './state/fold.js';

export interface EngineOptions {
  store: JournalStore;
  bindings: ReadonlyMap<string, Binding>;
  baseDir: string;
}

/** The engine keeps these values, so the caller must not change them afterwards. */
export type PursuitRequest = Omit<PursuitStarted, 'type' | 'pursuitId'>;

/** Runs pursuits on the ports that it is handed. */
export class Engine {
  readonly #store: JournalStore;
  readonly #surroundings: Surroundings;

  constructor({ store, bindings, baseDir }: EngineOptions) {
    this.#store = store;
    this.#surroundings = { protocols: new Protocols(bindings), baseDir };
  }

  async pursue(request: PursuitRequest, listeners: Listeners = {}): Promise<PursuitResult> {
    const start = stamp({ type: 'pursuit.started', pursuitId: randomUUID(), ...request });
    const state = initialState(start);
    const recorder = new Recorder(state, await this.#store.create(start.pursuitId), listeners);
    recorder.record(start);
    await run(recorder, this.#surroundings);
    return resultOf(state);
  }
}
