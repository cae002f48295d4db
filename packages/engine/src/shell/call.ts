import {
  type Affordance,
  activeBinding,
  type Binding,
  type BindingConfig,
  type CallScope,
  type CallSubject,
  cloneJson,
  type JsonObject,
  type PreparedCall,
  type Traits,
} from '@grail/model';
import type { CallRules } from '../decide/verdict.js';
import { affordanceOf, type PursuitState } from '../state/state.js';
import type { Protocols } from './protocols.js';

const DEFAULT_TIMEOUT_MS = 3_600_000;

/** Stands for the binding of a step that has none, which passes the gate like any other but is never sent. */
const UNBOUND: Binding = {
  protocol: '',
  schema: {},
  sources: [],
  prepare: () => ({ summary: '', record: {}, targets: () => [], send: () => Promise.reject(new Error('No binding')) }),
};

/** All that is known of a call before its inputs are resolved. */
export interface Call {
  subject: CallSubject;
  affordance: Affordance;
  binding: Binding;
  config: BindingConfig;
  traits: Traits;
  /** As written, with references. For a handler these are the step's, which only the policy's tests see. */
  inputs: JsonObject | undefined;
  rules: CallRules;
  scope: CallScope;
  isBound: boolean;
  /** The call goes to a `recover` handler, which gets only the ids of the call that it undoes. */
  isHandler: boolean;
  isRead: boolean;
}

export interface ReadyCall {
  call: Call;
  inputs: JsonObject;
  prepared: PreparedCall;
}

export function callFor(state: PursuitState, subject: CallSubject, protocols: Protocols): Call {
  const affordance = affordanceOf(state, subject.affordance);
  const config = activeBinding(affordance);
  const binding = config ? protocols.bindingFor(config) : UNBOUND;
  const traits = protocols.traitsOf(affordance);
  const isHandler = subject.undoes !== undefined;
  const isRead = !isHandler && (affordance.readOnly ?? traits.readOnly ?? false);
  const idempotent = !isHandler && affordance.idempotent === true;
  const timeoutMs = affordance.timeoutMs ?? traits.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  return {
    subject,
    affordance,
    binding,
    config: config ?? {},
    traits,
    inputs: affordance.inputs,
    rules: { harmless: isHandler || isRead, idempotent, timeoutMs, retry: isHandler ? undefined : affordance.retry },
    scope: {
      pursuitId: state.start.pursuitId,
      invocationId: subject.undoes ?? subject.invocation,
      callId: subject.invocation,
      baseDir: protocols.baseDir,
      paths: protocols.paths,
      idempotent,
    },
    isBound: config !== undefined,
    isHandler,
    isRead,
  };
}

/** Has the binding build the call. Throws where the inputs cannot be sent. */
export function prepare(call: Call, inputs: JsonObject): ReadyCall {
  const { binding, config, scope } = call;
  // The capability gets its own copy, so that changing it changes no history.
  if (!call.isHandler) return { call, inputs, prepared: binding.prepare(config, cloneJson(inputs), scope) };
  if (!binding.prepareRecover) throw new Error(`The ${binding.protocol} protocol has no recover handlers`);
  return { call, inputs, prepared: binding.prepareRecover(config, scope) };
}
