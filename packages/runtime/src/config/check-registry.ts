import { type Affordance, type Binding, isObject, validateRegistry } from '@grail/model';
import { checkAffordance } from './check-affordance.js';
import { type Problem, pointerTo, quote } from './problems.js';
import { schemaProblems } from './schema-problems.js';

type Bindings = ReadonlyMap<string, Binding>;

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
  const { action } = entry as Affordance;
  const twin = keysByAction.get(action);
  if (twin === undefined) keysByAction.set(action, key);
  else
    yield { pointer: '/action', message: `must be unique, but ${quote(action)} is also the action of ${quote(twin)}` };
  yield* checkAffordance(entry as Affordance, bindings);
}
