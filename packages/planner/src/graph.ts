import {
  type Affordance,
  declaredOutputs,
  GrailError,
  type Reference,
  type Registry,
  referencesIn,
} from '@grail/model';

/** A registry, compiled once. Facts and steps are numbered in order of first mention. */
export interface Graph {
  steps: Map<string, Step>;
  conditions: Map<string, Fact>;
  /** The outputs that some step takes from whichever step is latest, by name. */
  latest: Map<string, Fact>;
}

/** Something that a step can need: a condition, or the value of an `$outputs` reference. */
export interface Fact {
  id: number;
  /** The condition, or the reference as written. */
  name: string;
  output?: OutputReference;
  /** In registry order. */
  producers: Step[];
}

export type OutputReference = Extract<Reference, { kind: 'output' }>;

export interface Step {
  id: number;
  action: string;
  affordance: Affordance;
  references: Reference[];
  /** Preconditions as written, then outputs of named steps, then latest outputs. */
  needs: Fact[];
  effects: Fact[];
  /** The declared outputs that some step takes. */
  gives: Fact[];
  /** The outputs that some step takes from this one by its action, by name. */
  named?: Map<string, Fact>;
}

export function compile(registry: Registry): Graph {
  const graph: Graph = { steps: new Map(), conditions: new Map(), latest: new Map() };
  let factCount = 0;
  const intern = (facts: Map<string, Fact>, key: string, output?: OutputReference): Fact => {
    let fact = facts.get(key);
    if (!fact) {
      fact = { id: factCount++, name: output?.text ?? key, output, producers: [] };
      facts.set(key, fact);
    }
    return fact;
  };
  const conditions = (names: string[] = []): Fact[] => distinct(names).map((name) => intern(graph.conditions, name));

  for (const affordance of Object.values(registry)) {
    const { action } = affordance;
    if (graph.steps.has(action)) {
      throw new GrailError('INVALID_CONFIG', `Two affordances have the action ${JSON.stringify(action)}`);
    }
    const needs = conditions(affordance.preconditions);
    const effects = conditions(affordance.effects);
    const references = referencesIn(affordance.inputs);
    graph.steps.set(action, { id: graph.steps.size, action, affordance, references, needs, effects, gives: [] });
  }

  const outputFact = (reference: OutputReference): Fact => {
    if (reference.action === undefined) return intern(graph.latest, reference.name, reference);
    const giver = graph.steps.get(reference.action);
    if (giver) giver.named ??= new Map();
    return intern(giver?.named ?? new Map(), reference.name, reference);
  };
  for (const step of graph.steps.values()) {
    if (step.references.length === 0) continue;
    const taken = step.references.filter((reference) => reference.kind === 'output');
    taken.sort((a, b) => Number(a.action === undefined) - Number(b.action === undefined));
    step.needs = step.needs.concat(distinct(taken.map(outputFact)));
  }
  for (const step of graph.steps.values()) {
    step.gives = outputFacts(graph, step, declaredOutputs(step.affordance));
    for (const fact of step.effects) fact.producers.push(step);
    for (const fact of step.gives) fact.producers.push(step);
  }
  return graph;
}

/** The references that these outputs of a step can satisfy. */
export function outputFacts(graph: Graph, step: Step, names: readonly string[]): Fact[] {
  return names.flatMap((name) => [graph.latest.get(name), step.named?.get(name)].filter((fact) => fact !== undefined));
}

export function isRead(step: Step): boolean {
  return step.affordance.readOnly === true;
}

export function distinct<T>(items: T[]): T[] {
  return items.length < 2 ? items : [...new Set(items)];
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
