import type { JournalStore, JournalWriter } from '@grail/model';
import { INBOX_CASES } from './inbox-cases.js';
import { LISTING_CASES } from './listing-cases.js';
import { RECORD_CASES } from './record-cases.js';
import { writerCases } from './writer-cases.js';

export interface JournalStoreSuite {
  /** The `test` function of vitest or `node:test`. */
  test(name: string, run: () => Promise<void>): unknown;
  /** An empty store, for one test. The suite closes it. */
  createStore(): JournalStore | Promise<JournalStore>;
  /** Whether `takeOver` displaces a writer. If not, it must be refused with `BUSY`. */
  canTakeOver: boolean;
}

/** Registers the tests that every `JournalStore` must pass. */
export function testJournalStore({ test, createStore, canTakeOver }: JournalStoreSuite): void {
  const cases = { ...RECORD_CASES, ...writerCases(canTakeOver), ...LISTING_CASES, ...INBOX_CASES };
  for (const [name, run] of Object.entries(cases)) {
    test(name, async () => {
      const store = await createStore();
      const writers: JournalWriter[] = [];
      try {
        await run(notingWriters(store, writers));
      } finally {
        await Promise.allSettled(writers.map((writer) => writer.close()));
        await store.close?.();
      }
    });
  }
}

function notingWriters(store: JournalStore, writers: JournalWriter[]): JournalStore {
  return {
    async open(id, options) {
      const writer = await store.open(id, options);
      writers.push(writer);
      return writer;
    },
    read: store.read.bind(store),
    list: store.list.bind(store),
    post: store.post.bind(store),
    inbox: store.inbox.bind(store),
    tombstone: store.tombstone.bind(store),
  };
}
