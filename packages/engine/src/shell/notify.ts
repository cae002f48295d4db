import { setTimeout as sleep } from 'node:timers/promises';
import {
  fillVariables,
  getOwn,
  getPath,
  type Json,
  messageOf,
  type Notify,
  type Reference,
  resolveInputs,
} from '@grail/model';
import { newId } from '../new-id.js';
import { pauseKey, pendingFor } from '../projections/pending.js';
import { buildCall, prepare } from './call.js';
import { Flight, type Landing } from './flight.js';
import type { Session } from './session.js';
import { realValue } from './values.js';

const TIMEOUT_MS = 10_000;
const WAITS_MS = [0, 200, 1000];

/** Tells the policy's `notify` of each pause that it has not heard of. A failure is recorded, and changes nothing. */
export async function sendNotices(session: Session): Promise<void> {
  const { state } = session;
  for (const invocation of state.open) {
    const [pending] = pendingFor(invocation);
    const pause = pauseKey(invocation);
    const notify = pending && !state.notified.has(pause) && session.guard.notify;
    if (!notify) continue;
    const about = { pursuitId: state.start.pursuitId, goal: state.title, ...pending } as Json;
    const error = await send(session, notify, about).catch(messageOf);
    session.record({ type: 'notice.sent', pause, error: session.vault.mask(error) });
  }
  await session.flush();
}

/** Resolves to why the notice was not delivered. */
async function send(session: Session, notify: Notify, about: Json): Promise<string | undefined> {
  const { state, vault, host } = session;
  const subject = { invocation: newId(), affordance: 'notify' };
  const variable = (name: string): string => defined(getOwn(host.env, name), `$env.${name}`);
  const lookUp = (reference: Reference): Json => {
    if (reference.kind === 'env') return variable(reference.name);
    if (reference.kind !== 'pending') return realValue(state, vault, subject, reference);
    // Each kind of pause has fields that the others lack.
    return (reference.path === undefined ? about : (getPath(about, reference.path) as Json | undefined)) ?? '';
  };
  const step = { action: 'notify', ...notify, binding: fillVariables(notify.binding, variable), timeoutMs: TIMEOUT_MS };
  const call = buildCall(state, subject, step, session.protocols);
  const ready = prepare(
    { ...call, scope: { ...call.scope, ignoresReply: true } },
    resolveInputs(notify.inputs, lookUp),
  );
  if (session.guard.denies(ready)) return 'A deny rule covers the notice';

  let error: string | undefined;
  for (const waitMs of WAITS_MS) {
    await sleep(waitMs);
    const { reading, hints } = await new Promise<Landing>((land) => new Flight(ready, session, land).send());
    error = reading.answer === 'succeeded' ? undefined : (reading.error ?? 'it failed');
    if (reading.answer === 'succeeded' || reading.answer === 'unknown' || hints.repeat === 'never') break;
  }
  return error;
}

function defined(value: string | undefined, reference: string): string {
  if (value === undefined) throw new Error(`${reference} has no value`);
  return value;
}
