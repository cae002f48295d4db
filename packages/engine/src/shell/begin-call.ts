import {
  type CallSubject,
  cloneJson,
  GrailError,
  getOwn,
  type Json,
  messageOf,
  type PreparedCall,
  type Reference,
  readInput,
  resolveInputs,
} from '@grail/model';
import type { PursuitState } from '../state/state.js';
import { type Call, callFor, type ReadyCall } from './call.js';
import type { Session } from './session.js';

/** Records the intent to call, or else why there will be no call. */
export function beginCall(session: Session, subject: CallSubject): ReadyCall | undefined {
  const { state, protocols } = session;
  const call = callFor(state, subject, protocols);
  if (session.isResumed) {
    const [lacking] = protocols.lackedFor(call.config).filter((lacked) => !state.world.lacking?.includes(lacked));
    if (lacking !== undefined) throw lackingError(state, call, `needs ${lacking}, which this process lacks`);
  }

  let prepared: PreparedCall;
  try {
    prepared = prepare(state, call);
  } catch (error) {
    const message = messageOf(error);
    if (subject.undoes === undefined && !state.invocations.has(subject.invocation)) {
      session.record({
        type: 'route.closed',
        affordance: subject.affordance,
        cause: { kind: 'invalid-call', message },
      });
      return undefined;
    }
    prepared = { summary: '', record: {}, send: async () => ({ status: 'not-sent', error: message, repeat: 'never' }) };
  }
  session.record({ type: 'call.started', ...subject, summary: prepared.summary, record: cloneJson(prepared.record) });
  return { call, prepared };
}

export function lackingError({ start }: PursuitState, { subject }: Call, problem: string): GrailError {
  const remedy = `Nothing is lost: resume pursuit ${start.pursuitId} where that is at hand.`;
  return new GrailError('LACKING', `Step "${subject.affordance}" ${problem}. ${remedy}`);
}

function prepare(state: PursuitState, { binding, config, inputs, scope, subject, isHandler }: Call): PreparedCall {
  if (isHandler) {
    if (!binding.prepareRecover) throw new Error(`The ${binding.protocol} protocol has no recover handlers`);
    return binding.prepareRecover(config, scope);
  }
  const resolved = resolveInputs(inputs, (reference) => lookUp(state, subject, reference));
  // The capability gets its own copy, so that changing it changes no history.
  return binding.prepare(config, cloneJson(resolved), scope);
}

function lookUp(state: PursuitState, { sources }: CallSubject, reference: Reference): Json {
  let value: Json | undefined;
  if (reference.kind === 'input') value = readInput(state.start.inputs, reference.key);
  if (reference.kind === 'output') {
    const source = getOwn(sources, reference.text);
    const fact = source === undefined ? undefined : state.steps.get(source);
    if (fact?.type === 'succeeded') value = getOwn(fact.outputs, reference.name);
  }
  if (value === undefined) throw new Error(`${reference.text} has no value`);
  return value;
}
