import path from 'node:path';
import { createJsonlStore, createMemoryStore } from '@grail/journal';
import { GrailError, type JournalStore } from '@grail/model';

// A long-lived program that never chose a journal must not grow without bound.
const ENDED_PURSUITS_KEPT_BY_DEFAULT = 1000;

/** `memory`, a directory, or a store. */
export type JournalOption = string | JournalStore;

export function openStore(journal: JournalOption | undefined): JournalStore {
  if (journal === undefined) return createMemoryStore({ keepEnded: ENDED_PURSUITS_KEPT_BY_DEFAULT });
  if (typeof journal !== 'string') return journal;
  if (journal === '') throw new GrailError('INVALID_ARGUMENT', 'The journal needs a name: a directory, or "memory".');
  return journal === 'memory' ? createMemoryStore() : createJsonlStore(path.resolve(journal));
}
