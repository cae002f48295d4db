import { type Affordance, conditionsOf, GrailError, isObject, type Registry, referencesOf } from '@grail/model';

export interface RegistryIndex {
  affordances: Map<string, Affordance>;
  /** In order of first mention. */
  conditions: ReadonlySet<string>;
  secrets: ReadonlySet<string>;
  variables: ReadonlySet<string>;
}

// A pinned registry never changes, so all pursuits of one world share its index.
const indexes = new WeakMap<Registry, RegistryIndex>();

export function indexRegistry(registry: Registry): RegistryIndex {
  let index = indexes.get(registry);
  if (index === undefined) {
    index = {
      affordances: byAction(registry),
      conditions: conditionsOf(registry),
      ...namesIn(Object.values(registry)),
    };
    indexes.set(registry, index);
  }
  return index;
}

/** The secrets and variables that some steps, or their undos, name. */
export function namesIn(affordances: Iterable<Affordance>): { secrets: Set<string>; variables: Set<string> } {
  const names = { secrets: new Set<string>(), variables: new Set<string>() };
  for (const affordance of affordances) {
    for (const reference of affordance.undo
      ? [affordance, affordance.undo].flatMap(referencesOf)
      : referencesOf(affordance)) {
      if (reference.kind === 'secret') names.secrets.add(reference.name);
      if (reference.kind === 'env') names.variables.add(reference.name);
    }
  }
  return names;
}

function byAction(registry: Registry): Map<string, Affordance> {
  const affordances = new Map<string, Affordance>();
  for (const key of Object.keys(registry)) {
    const affordance = registry[key];
    if (!isObject(affordance) || typeof affordance.action !== 'string') {
      throw new GrailError('INVALID_CONFIG', `Registry entry "${key}" needs an "action" that is a string.`);
    }
    if (affordances.has(affordance.action)) {
      throw new GrailError('INVALID_CONFIG', `Registry entry "${key}" repeats the action "${affordance.action}".`);
    }
    affordances.set(affordance.action, affordance);
  }
  return affordances;
}
