import { GrailError, type PursuitResult, type Signature } from '@grail/model';
import type { Host } from '../host.js';
import { cancelKey } from '../state/posts.js';
import { statusOf } from '../state/status.js';
import { type PostOptions, post } from './post.js';
import { load } from './read.js';

export type CancelOptions = PostOptions & Signature;

export async function cancel(host: Host, id: string, options: CancelOptions = {}): Promise<PursuitResult> {
  const state = await load(host, id);
  if (state.end && !state.cancel) {
    throw new GrailError(
      'CONFLICT',
      `Pursuit ${id} cannot be cancelled: it has ended as ${state.isUndone ? statusOf(state) : state.end.status}.`,
    );
  }
  const event = { type: 'cancel.requested', by: options.by, note: options.note } as const;
  const result = await post(host, state, { key: cancelKey(state), event }, options);
  if (result.status === 'in_doubt') {
    const message = 'The cancel is recorded, and takes effect once the doubt is resolved. The call is not sent again.';
    if (!result.pending.some((each) => 'undo' in each)) options.onNotice?.({ type: 'not-applied', message });
  }
  return result;
}
