import {
  checkPursuitId,
  cloneJson,
  GrailError,
  isEnded,
  type JournalRecord,
  type Listing,
  type PursuitEvent,
  type PursuitResult,
  type Status,
} from '@grail/model';
import { type Host, readerFor } from '../host.js';
import { resultOf } from '../projections/result.js';
import type { ReadOptions } from '../shell/options.js';
import { Replayer } from '../state/replayer.js';
import type { PursuitState } from '../state/state.js';

const GENERATED_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export interface ReplayOptions extends ReadOptions {
  /** Stop after the event with this number. */
  at?: number;
}

export interface VerifyOptions extends ReadOptions {
  /** A hash that was noted earlier. The chain must still hold it, which shows that its end was not cut or rewritten. */
  head?: string;
}

export interface Verification {
  pursuitId: string;
  records: number;
  events: number;
  head: string;
}

export type LoggedEvent = PursuitEvent & { seq: number };

export async function load({ store }: Host, id: string, options: ReplayOptions = {}): Promise<PursuitState> {
  const replayer = new Replayer(options.at);
  await store.read(id, readerFor(replayer.onRecord, options));
  if (replayer.state === undefined) throw notFound(id);
  return replayer.state;
}

export async function replay(host: Host, id: string, options: ReplayOptions = {}): Promise<PursuitResult> {
  const { at } = options;
  if (at !== undefined && !(Number.isInteger(at) && at >= 1)) {
    throw new GrailError('INVALID_ARGUMENT', 'The event to stop at must be a whole number, 1 or more.');
  }
  const state = await load(host, id, options);
  if (at !== undefined && at > state.length) {
    throw new GrailError('INVALID_ARGUMENT', `Pursuit ${id} has only ${state.length} events.`);
  }
  return resultOf(state);
}

/** Unlike a replay, this knows the time, and so what has expired. */
export async function status(host: Host, id: string, options: ReadOptions = {}): Promise<PursuitResult> {
  const result = await replay(host, id, { onNotice: options.onNotice });
  for (const pending of result.pending) {
    if ('expiresAt' in pending && (pending.expiresAt ?? Number.POSITIVE_INFINITY) <= Date.now()) pending.expired = true;
  }
  return result;
}

export async function log({ store }: Host, id: string, options: ReadOptions = {}): Promise<LoggedEvent[]> {
  const logged: LoggedEvent[] = [];
  const onRecord = ({ seq, events }: JournalRecord): void => {
    for (const [index, event] of events.entries()) logged.push({ seq: seq + index, ...cloneJson(event) });
  };
  await store.read(id, readerFor(onRecord, options));
  return logged;
}

export async function verify({ store }: Host, id: string, options: VerifyOptions = {}): Promise<Verification> {
  const verification = { pursuitId: id, records: 0, events: 0, head: '' };
  let hasHead = options.head === undefined;
  const onRecord = ({ events, hash }: JournalRecord): void => {
    verification.records++;
    verification.events += events.length;
    verification.head = hash;
    hasHead ||= hash === options.head?.toLowerCase();
  };
  await store.read(id, readerFor(onRecord, options));
  if (hasHead) return verification;
  throw new GrailError('DAMAGED', `No record of pursuit ${id} has the hash ${options.head}: it was cut or rewritten.`);
}

/** Oldest first. Damaged pursuits have no status, so they are listed only without that filter. */
export async function list(
  { store }: Host,
  filter: { status?: Status; unfinished?: boolean } = {},
): Promise<Listing[]> {
  const { status, unfinished = status !== undefined && !isEnded(status) } = filter;
  const startOf = (listing: Listing): number => ('summary' in listing ? listing.summary.startedAt : 0);
  return (await store.list({ unfinished }))
    .filter((listing) => status === undefined || ('summary' in listing && listing.summary.status === status))
    .sort((a, b) => startOf(a) - startOf(b) || (a.id < b.id ? -1 : 1));
}

/** Completes a generated id. A chosen one must be given in full, so that `order-1` never stands for `order-12`. */
export async function completeId({ store }: Host, given: string): Promise<string> {
  checkPursuitId(given);
  if (GENERATED_ID.test(given) || !/^[0-9a-f-]+$/.test(given)) return given;
  const ids = (await store.list({ prefix: given })).map(({ id }) => id);
  if (ids.includes(given) || (await store.tombstone(given))) return given;
  const matches = ids.filter((id) => GENERATED_ID.test(id));
  if (matches.length <= 1) return matches[0] ?? given;
  throw new GrailError('CONFLICT', `${matches.length} pursuits have an id that starts with ${given}. Give more of it.`);
}

export function notFound(id: string): GrailError {
  return new GrailError('NOT_FOUND', `No pursuit has the id ${id}.`);
}
