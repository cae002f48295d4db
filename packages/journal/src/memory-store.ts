import type { JournalStore, PursuitEvent } from '@grail/model';

export function createMemoryStore(): JournalStore {
  const journals = new Map<string, PursuitEvent[]>();
  return {
    async create(id) {
      const journal: PursuitEvent[] = [];
      journals.set(id, journal);
      return {
        async append(events) {
          for (const event of events) journal.push(event);
        },
      };
    },
    async *read(id) {
      yield* journals.get(id) ?? [];
    },
  };
}
