import { GrailError, isEnded, type JournalEntry, type JournalStore, type Post, type Tombstone } from '@grail/model';
import { chainHash } from './chain.js';

interface Journal {
  entries: JournalEntry[];
  posts: Post[];
  writer?: object;
}

export function createMemoryStore(_options: { keepEnded?: number } = {}): JournalStore {
  const journals = new Map<string, Journal>();
  const tombstones = new Map<string, Tombstone>();
  const find = (id: string): Journal => {
    const journal = journals.get(id);
    if (tombstones.has(id)) throw new GrailError('PRUNED', `Pursuit ${id} was pruned.`);
    if (!journal) throw new GrailError('NOT_FOUND', `No pursuit has the id ${id}.`);
    return journal;
  };
  const read: JournalStore['read'] = async (id, { onRecord }) => {
    let hash = '';
    for (const entry of find(id).entries) {
      hash = chainHash(hash, entry);
      onRecord({ ...entry, hash });
    }
  };
  return {
    read,
    async open(id, options) {
      if (options.create && !journals.has(id) && !tombstones.has(id)) journals.set(id, { entries: [], posts: [] });
      const journal = find(id);
      if (journal.writer) throw new GrailError('BUSY', `Pursuit ${id} is busy.`);
      journal.writer = {};
      await read(id, options);
      return {
        append: async (entry) => void journal.entries.push(entry),
        async prune(tombstone) {
          tombstones.set(id, tombstone);
          journals.delete(id);
        },
        async close() {
          journal.writer = undefined;
        },
      };
    },
    async list({ unfinished, prefix = '' } = {}) {
      return [...journals].flatMap(([id, { entries }]) => {
        const summary = entries.at(-1)?.summary;
        return summary && id.startsWith(prefix) && !(unfinished && isEnded(summary.status)) ? { id, summary } : [];
      });
    },
    async post(id, post) {
      const { posts } = find(id);
      return !posts.some(({ key }) => key === post.key) && posts.push(post) > 0;
    },
    inbox: async (id) => [...find(id).posts],
    tombstone: async (id) => tombstones.get(id),
  };
}
