import {
  activeBinding,
  type Binding,
  type BindingConfig,
  type CallScope,
  type CallSubject,
  type JsonObject,
  type PreparedCall,
} from '@grail/model';
import type { CallRules } from '../decide/verdict.js';
import { affordanceOf, type PursuitState } from '../state/state.js';
import type { Protocols } from './protocols.js';

const DEFAULT_TIMEOUT_MS = 3_600_000;

/** All that is known of a call before its inputs are resolved. */
export interface Call {
  subject: CallSubject;
  binding: Binding;
  config: BindingConfig;
  inputs: JsonObject | undefined;
  rules: CallRules;
  scope: CallScope;
  /** The call goes to a `recover` handler, which gets only the ids of the call that it undoes. */
  isHandler: boolean;
  isRead: boolean;
}

export interface ReadyCall {
  call: Call;
  prepared: PreparedCall;
}

export function callFor(state: PursuitState, subject: CallSubject, protocols: Protocols): Call {
  const affordance = affordanceOf(state, subject.affordance);
  const config = activeBinding(affordance) ?? {};
  const binding = protocols.bindingFor(config);
  const isHandler = subject.undoes !== undefined;
  const isRead = !isHandler && protocols.isReadOnly(affordance);
  const idempotent = !isHandler && affordance.idempotent === true;
  const timeoutMs = affordance.timeoutMs ?? binding.traits?.(config).timeoutMs ?? DEFAULT_TIMEOUT_MS;
  return {
    subject,
    binding,
    config,
    inputs: isHandler ? undefined : affordance.inputs,
    rules: { harmless: isHandler || isRead, idempotent, timeoutMs, retry: isHandler ? undefined : affordance.retry },
    scope: {
      pursuitId: state.start.pursuitId,
      invocationId: subject.undoes ?? subject.invocation,
      callId: subject.invocation,
      baseDir: protocols.baseDir,
      idempotent,
    },
    isHandler,
    isRead,
  };
}
