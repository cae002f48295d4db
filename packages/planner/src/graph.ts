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
  factCount: number;
  /** Some step costs something. */
  isPriced: boolean;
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
  /** All that it can make true, its outcomes' effects included. */
  effects: Fact[];
  branching?: Branching;
  cost: number;
  /** The declared outputs that some step takes. */
  gives: Fact[];
  /** The outputs that some step takes from this one by its action, by name. */
  named?: Map<string, Fact>;
}

export interface Branching {
  /** The effects that apply whatever the outcome. */
  sure: Fact[];
  outcomes: { effects: Fact[]; fallback: boolean }[];
}

// Most steps take and give no outputs, and then share this list.
const NONE: never[] = [];

export function compile(registry: Registry): Graph {
  const graph: Graph = { steps: new Map(), conditions: new Map(), latest: new Map(), factCount: 0, isPriced: false };
  const intern = (facts: Map<string, Fact>, key: string, output?: OutputReference): Fact => {
    let fact = facts.get(key);
    if (!fact) {
      fact = { id: graph.factCount++, name: output?.text ?? key, output, producers: NONE };
      facts.set(key, fact);
    }
    return fact;
  };
  const conditions = (names: string[] = []): Fact[] => distinct(names).map((name) => intern(graph.conditions, name));

  for (const key of Object.keys(registry)) {
    const affordance = registry[key] as Affordance;
    const { action, cost = 0 } = affordance;
    if (!(Number.isFinite(cost) && cost >= 0)) {
      throw new GrailError('INVALID_CONFIG', `The cost of ${JSON.stringify(action)} must be a number, 0 or more`);
    }
    graph.isPriced ||= cost > 0;
    const needs = conditions(affordance.preconditions);
    const sure = conditions(affordance.effects);
    const outcomes = affordance.outcomes?.map((each) => ({
      effects: conditions(each.effects),
      fallback: !!each.fallback,
    }));
    const effects = outcomes ? distinct(sure.concat(outcomes.flatMap((outcome) => outcome.effects))) : sure;
    const branching = outcomes?.length ? { sure, outcomes } : undefined;
    const references = referencesIn(affordance.inputs);
    const id = graph.steps.size;
    const step = { id, action, affordance, references, needs, effects, branching, cost, gives: NONE, named: undefined };
    if (graph.steps.set(action, step).size === id) {
      throw new GrailError('INVALID_CONFIG', `Two affordances have the action ${JSON.stringify(action)}`);
    }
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
    // A signal may bring any output.
    if (step.affordance.wait) step.gives = [...graph.latest.values(), ...(step.named?.values() ?? [])];
    else if (graph.latest.size > 0 || step.named)
      step.gives = outputFacts(graph, step, declaredOutputs(step.affordance));
    for (const fact of step.effects) addProducer(fact, step);
    for (const fact of step.gives) addProducer(fact, step);
  }
  return graph;
}

/** The references that these outputs of a step can satisfy. */
export function outputFacts(graph: Graph, step: Step, names: readonly string[]): Fact[] {
  return names.flatMap((name) => [graph.latest.get(name), step.named?.get(name)].filter((fact) => fact !== undefined));
}

/** The effects of a step that had this outcome, or none of its outcomes. */
export function effectsOf({ effects, branching }: Step, outcome: number | undefined): Fact[] {
  return branching ? branching.sure.concat(branching.outcomes[outcome ?? -1]?.effects ?? []) : effects;
}

/** The conditions that this outcome of a step says no to, for good. */
export function ruledOutBy(step: Step, outcome: number | undefined): Fact[] {
  const final = step.branching?.outcomes.flatMap(({ effects, fallback }) => (fallback ? [] : effects)) ?? NONE;
  return final.filter((fact) => !effectsOf(step, outcome).includes(fact));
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

/** Pushing to an empty array reserves room for 16 more, and most facts have one producer. */
function addProducer(fact: Fact, step: Step): void {
  if (fact.producers.length === 0) fact.producers = [step];
  else fact.producers.push(step);
}
