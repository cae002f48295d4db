import { type Affordance, conditionsOf, GrailError, isObject, type Registry, referencesIn } from '@grail/model';

export interface RegistryIndex {
  affordances: Map<string, Affordance>;
  /** In order of first mention. */
  conditions: ReadonlySet<string>;
  secrets: ReadonlySet<string>;
}

// A pinned registry never changes, so all pursuits of one world share its index.
const indexes = new WeakMap<Registry, RegistryIndex>();

export function indexRegistry(registry: Registry): RegistryIndex {
  let index = indexes.get(registry);
  if (index === undefined) {
    index = { affordances: byAction(registry), conditions: conditionsOf(registry), secrets: secretsOf(registry) };
    indexes.set(registry, index);
  }
  return index;
}

function secretsOf(registry: Registry): Set<string> {
  const references = Object.values(registry).flatMap(({ inputs }) => referencesIn(inputs));
  return new Set(references.flatMap((reference) => (reference.kind === 'secret' ? reference.name : [])));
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
