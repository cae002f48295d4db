import { createHash } from 'node:crypto';
import type { JournalEntry } from '@grail/model';

export function chainHash(previous: string, entry: JournalEntry): string {
  return createHash('sha256').update(previous).update(JSON.stringify(entry)).digest('hex');
}
