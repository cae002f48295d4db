import { createHash } from 'node:crypto';
import { canonicalJson } from '@grail/model';

/** Key order makes no difference. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(canonicalJson(value)).digest('hex');
}
