import { GrailError, type JournalReader, type JournalStore, type Registry, type Worldstate } from '@grail/model';
import type { ReadOptions } from '../shell/options.js';
import type { Protocols } from '../shell/protocols.js';

/** What every operation on a pursuit is handed. */
export interface Host {
  store: JournalStore;
  protocols: Protocols;
  /** The world as it is now, where that is known. A pursuit runs on the one that it pinned. */
  world?: { registry: Registry; worldstate: Worldstate } | undefined;
}

export function presentWorld({ world }: Host): NonNullable<Host['world']> {
  if (!world) throw new GrailError('INVALID_ARGUMENT', 'This needs the present registry, and none was given.');
  return world;
}

export function readerFor(onRecord: JournalReader['onRecord'], { onNotice }: ReadOptions): JournalReader {
  return { onRecord, onTorn: (message) => onNotice?.({ type: 'torn-tail', message }) };
}
