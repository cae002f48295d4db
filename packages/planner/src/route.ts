import { setOwn } from '@grail/model';
import { distinct, type Fact, isRead, type Step } from './graph.js';
import type { Placed, Sequence } from './sequence.js';
import type { Situation } from './situation.js';
import type { PlanStep } from './types.js';

/** A step that the goal rests on. */
export interface Stop extends Placed {
  /** The conditions that the route needs from it, and the outputs that it takes from it. */
  serves: Fact[];
  /** What it is on the route for, and who first needs that. */
  purpose?: { fact: Fact; neededBy: Step | undefined };
}

/** Finished and planned steps, in plan order. */
export type Route = Map<Step, Stop>;

/** Keeps the steps of a sequence that the goal rests on. */
export function traceRoute(sequence: Sequence, goal: Fact): Route {
  const stops: Stop[] = new Array(sequence.placed.size);
  const last = sequence.providerOf(goal);
  const stack: { need?: Fact; by: Placed; neededBy?: Step }[] = last ? [{ need: goal, by: last }] : [];
  for (let edge = stack.pop(); edge; edge = stack.pop()) {
    const { need, neededBy } = edge;
    const { step, position, supports } = edge.by;
    let stop = stops[position];
    if (!stop) {
      stop = { step, position, supports, serves: [], purpose: undefined };
      stops[position] = stop;
      for (const { need, by } of supports.toReversed()) stack.push({ need, by, neededBy: step });
    }
    if (!need) continue;
    stop.serves.push(need);
    if (!stop.purpose || (stop.purpose.fact.output && !need.output)) stop.purpose = { fact: need, neededBy };
  }
  const route: Route = new Map();
  for (const stop of stops) if (stop) route.set(stop.step, stop);
  return route;
}

/** The planned writers that are on a route for their outputs alone. */
export function unjustifiedWriters(route: Route, situation: Situation): Set<Step> {
  const writers = new Set<Step>();
  for (const { step, purpose } of route.values()) {
    if (purpose?.fact.output && !isRead(step) && !situation.finished.has(step)) writers.add(step);
  }
  return writers;
}

export function parentsOf({ supports }: Stop): Step[] {
  return distinct(supports.map(({ by }) => by.step));
}

/** A planned stop as callers see it. Its `after` lists only steps that are still to finish. */
export function describeStop(stop: Stop, situation: Situation): PlanStep {
  const { fact, neededBy } = stop.purpose as NonNullable<Stop['purpose']>;
  const sources: Record<string, string> = {};
  for (const { need, by } of stop.supports) if (need?.output) setOwn(sources, need.name, by.step.action);
  const after = parentsOf(stop)
    .filter((parent) => !situation.finished.has(parent))
    .map((parent) => parent.action);
  return { affordance: stop.step.action, condition: fact.name, neededBy: neededBy?.action ?? null, after, sources };
}
