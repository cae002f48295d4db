import {
  type Affordance,
  type Binding,
  type BindingConfig,
  type CallSubject,
  cloneJson,
  getOwn,
  type Json,
  type PreparedCall,
  type Reference,
  readInput,
  resolveInputs,
} from '@grail/model';
import { affordanceOf, type PursuitState } from '../state/state.js';

/** A call that is ready to be sent, with what is needed to read its answer. */
export interface Call {
  subject: CallSubject;
  binding: Binding;
  config: BindingConfig;
  prepared: PreparedCall;
  harmless: boolean;
}

export interface Target {
  binding: Binding;
  config: BindingConfig;
  baseDir: string;
}

/** Resolves the inputs and has the binding build the call. Throws where that cannot be done. */
export function prepareCall(state: PursuitState, subject: CallSubject, target: Target): PreparedCall {
  const { binding, config, baseDir } = target;
  const scope = { pursuitId: state.start.pursuitId, invocationId: subject.undoes ?? subject.invocation, baseDir };
  if (subject.undoes !== undefined) {
    if (!binding.prepareRecover) throw new Error(`The ${binding.protocol} protocol has no recover handlers`);
    return binding.prepareRecover(config, scope);
  }
  const { inputs }: Affordance = affordanceOf(state, subject.affordance);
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
