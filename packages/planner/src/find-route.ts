import type { Blocker, Cause } from '@grail/model';
import { findBlockers } from './blockers.js';
import { pickCheapest } from './cheapest.js';
import { OpenChoices } from './choices.js';
import { pickFirstListed } from './first-listed.js';
import type { Fact, Step } from './graph.js';
import { missingOutput } from './missing-output.js';
import { explore } from './reach.js';
import { costOf, Route, unjustifiedWriters } from './route.js';
import type { Situation } from './situation.js';
import { type Choices, walk } from './walk.js';

export interface Found {
  route: Route;
  cost: number;
  lowerBound: number;
}

export type Solution = Found | { route?: undefined; blockers(): Blocker[] };

/** Finds a route that may count on any outcome of any step, even on two of one. */
export function findRoute(situation: Situation): Solution {
  const plain = findPlainRoute(situation);
  if (plain && plain.cost === plain.lowerBound) return plain;

  const starved = new Map<Step, Cause>();
  let lowerBound: number | undefined;
  for (;;) {
    const reach = explore(situation, starved);
    if (!situation.goals.every((goal) => situation.holds(goal) || reach.rank.has(goal))) {
      return plain ?? { blockers: () => findBlockers(situation, reach) };
    }
    const cheapest = situation.graph.isPriced ? pickCheapest(situation, reach) : undefined;
    // Giving up on a starved step is a guess, so only the first bound is sure to hold.
    lowerBound ??= cheapest?.lowerBound ?? 0;
    const attempt = routeWithData(situation, new OpenChoices(situation, reach, cheapest?.picks));
    if (attempt.route) {
      const cost = costOf(attempt.route, situation);
      return plain && plain.cost <= cost ? { ...plain, lowerBound } : { route: attempt.route, cost, lowerBound };
    }
    for (const [step, output] of attempt.starved) starved.set(step, missingOutput(situation, output));
  }
}

/** The route of first-listed producers, where it needs no step to be added or moved for an output. */
function findPlainRoute(situation: Situation): Found | undefined {
  const first = pickFirstListed(situation);
  const attempt = first && tryWalk(situation, first.choices);
  if (!attempt?.route || attempt.starved.size > 0 || unjustifiedWriters(attempt.route, situation).size > 0)
    return undefined;
  const cost = costOf(attempt.route, situation);
  return { route: attempt.route, cost, lowerBound: first?.hadChoice ? 0 : cost };
}

interface Attempt {
  route?: Route;
  starved: Map<Step, Fact>;
}

function tryWalk(situation: Situation, choices: Choices): Attempt {
  const { sequence, starved } = walk(situation, choices);
  const { goals } = situation;
  return goals.every((goal) => sequence.meets(goal)) ? { route: new Route(sequence, goals), starved } : { starved };
}

/**
 * The walk fetches a writer for its outputs on trust. One that then serves no condition is first steered onto the
 * route, then barred, and at last its takers are given up. Each round does one of these, so the rounds end.
 */
function routeWithData(situation: Situation, choices: OpenChoices): Attempt {
  const steered = new Set<Step>();
  for (;;) {
    const attempt = tryWalk(situation, choices);
    const { route } = attempt;
    const writers = route && unjustifiedWriters(route, situation);
    if (!route || !writers?.size) return attempt;

    const unbarred = [...writers].filter((writer) => !choices.barred.has(writer));
    if (unbarred.length === 0) return { starved: takersFrom(writers, route) };
    const needed = new Set(route.stops.flatMap(({ serves }) => serves));
    const unsteered = unbarred.filter((writer) => !steered.has(writer));
    for (const writer of unsteered) steered.add(writer);
    if (unsteered.filter((writer) => choices.steer(writer, needed)).length > 0) continue;
    for (const writer of unbarred) choices.barred.add(writer);
    for (const [condition, { writer }] of choices.pins) if (choices.barred.has(writer)) choices.pins.delete(condition);
  }
}

function takersFrom(writers: Set<Step>, route: Route): Map<Step, Fact> {
  const takers = new Map<Step, Fact>();
  for (const { step, supports } of route.stops) {
    for (const { need, by } of supports) if (need && writers.has(by.step)) takers.set(step, need);
  }
  return takers;
}
