import type { PursuitEvent } from './events.js';

/** The port for keeping pursuits' events. */
export interface JournalStore {
  create(id: string): Promise<JournalWriter>;
  read(id: string): AsyncIterable<PursuitEvent>;
}

export interface JournalWriter {
  append(events: readonly PursuitEvent[]): Promise<void>;
}
