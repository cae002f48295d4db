import {
  type Affordance,
  type Approval,
  type Binding,
  type BindingConfig,
  didYouMean,
  isObject,
  type JsonSchema,
  REFERENCE_FORMS,
  referencesIn,
  validateRegistry,
} from '@grail/model';
import { checkSchema, validatorOf } from './compile.js';
import { type Problem, pointerTo, quote } from './problems.js';
import { mustBeOneOf, schemaProblems } from './schema-problems.js';

type Bindings = ReadonlyMap<string, Binding>;

const SHARED_FIELDS = ['protocol', 'enabled', 'outputs', 'maxOutputBytes'];

/** Finds problems one affordance at a time, so that a caller who has seen enough can stop. */
export function* checkRegistry(registry: unknown, bindings: Bindings): Generator<Problem> {
  if (!isObject(registry)) return yield* schemaProblems(validateRegistry, registry);
  const keysByAction = new Map<string, string>();
  for (const key of Object.keys(registry)) {
    for (const problem of checkEntry(registry[key], key, keysByAction, bindings)) {
      yield { ...problem, pointer: pointerTo(key) + problem.pointer };
    }
  }
}

function* checkEntry(
  entry: unknown,
  key: string,
  keysByAction: Map<string, string>,
  bindings: Bindings,
): Generator<Problem> {
  if (!validateRegistry({ entry })) {
    for (const problem of schemaProblems(validateRegistry, { entry })) {
      yield { ...problem, pointer: problem.pointer.slice('/entry'.length) };
    }
    return;
  }
  const { action, inputs, execute, binding, approval, readOnly, outcomes } = entry as Affordance;
  const twin = keysByAction.get(action);
  if (twin === undefined) keysByAction.set(action, key);
  else
    yield { pointer: '/action', message: `must be unique, but ${quote(action)} is also the action of ${quote(twin)}` };

  for (const { kind, text } of referencesIn(inputs)) {
    if (kind !== 'malformed') continue;
    const name = Object.keys(inputs ?? {}).find((input) =>
      JSON.stringify(inputs?.[input]).includes(JSON.stringify(text).slice(1, -1)),
    );
    const message = `has the malformed reference ${quote(text)}. Expected ${REFERENCE_FORMS}`;
    yield { pointer: '/inputs', key: name, message };
  }

  if (isObject(approval)) yield* checkSchema((approval as Approval).when, '/approval/when');
  for (const [index, { when }] of (outcomes ?? []).entries())
    yield* checkOutputTest(when, `/outcomes/${index}/when`, entry as Affordance);
  if (binding !== undefined) yield* checkBinding(binding, bindings, readOnly);
  else if (execute !== undefined) {
    yield { pointer: '/execute', message: 'is never run, so the step would succeed without acting. Add a "binding"' };
  }
}

/** A test on an output that the step never gives could never match. */
function* checkOutputTest(test: JsonSchema, pointer: string, affordance: Affordance): Generator<Problem> {
  yield* checkSchema(test, pointer);
  const declared = Object.keys(affordance.binding?.outputs ?? {});
  for (const key of Object.keys(isObject(test.properties) ? test.properties : {})) {
    if (declared.includes(key)) continue;
    const message = `tests ${quote(key)}, which is not among the binding's outputs.${didYouMean(key, declared)}`;
    yield { pointer: `${pointer}/properties`, key, message };
  }
}

function* checkBinding(config: BindingConfig, bindings: Bindings, readOnly?: boolean): Generator<Problem> {
  const { protocol = '', outputs = {}, enabled: _enabled, maxOutputBytes: _maxOutputBytes, ...ownFields } = config;
  const binding = bindings.get(protocol);
  if (binding === undefined) {
    yield { pointer: '/binding/protocol', message: mustBeOneOf([...bindings.keys()], protocol) };
    return;
  }
  for (const problem of schemaProblems(validatorOf(binding), ownFields, SHARED_FIELDS)) {
    yield { ...problem, pointer: `/binding${problem.pointer}` };
  }
  for (const [name, { from, secret }] of Object.entries(outputs)) {
    if (secret && !(readOnly ?? binding.traits?.(config).readOnly)) {
      const message = 'needs "readOnly": true on the step, which runs again whenever the secret is lost in a restart';
      yield { pointer: pointerTo('binding', 'outputs', name, 'secret'), message };
    }
    if (binding.sources.includes(from)) continue;
    yield { pointer: pointerTo('binding', 'outputs', name, 'from'), message: mustBeOneOf(binding.sources, from) };
  }
}
