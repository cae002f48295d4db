import type { Blocker, Cause } from '@grail/model';
import { findBlockers, unknownGoal } from './blockers.js';
import { Choices } from './choices.js';
import type { Fact, Step } from './graph.js';
import { missingOutput } from './missing-output.js';
import { explore } from './reach.js';
import { type Route, traceRoute, unjustifiedWriters } from './route.js';
import type { Situation } from './situation.js';
import { walk } from './walk.js';

export interface Solution {
  route?: Route;
  blockers(): Blocker[];
}

export function solve(situation: Situation): Solution {
  const { goal } = situation;
  if (!goal) return { blockers: () => [unknownGoal(situation)] };
  const starved = new Map<Step, Cause>();
  for (;;) {
    const reach = explore(situation, goal, starved);
    if (!situation.holds(goal) && !reach.rank.has(goal))
      return { blockers: () => findBlockers(situation, goal, reach) };
    const attempt = findRoute(situation, goal, new Choices(situation, reach));
    if ('route' in attempt) return { route: attempt.route, blockers: () => [] };
    for (const [step, output] of attempt.starved) starved.set(step, missingOutput(situation, output));
  }
}

/**
 * The walk fetches a writer for its outputs on trust. One that then serves no condition is first steered onto the
 * route, then barred, and at last its takers are given up. Each round does one of these, so the rounds end.
 */
function findRoute(
  situation: Situation,
  goal: Fact,
  choices: Choices,
): { route: Route } | { starved: Map<Step, Fact> } {
  const steered = new Set<Step>();
  for (;;) {
    const { sequence, starved } = walk(situation, goal, choices);
    if (!sequence.meets(goal)) return { starved };
    const route = traceRoute(sequence, goal);
    const writers = unjustifiedWriters(route, situation);
    if (writers.size === 0) return { route };

    const unbarred = [...writers].filter((writer) => !choices.barred.has(writer));
    if (unbarred.length === 0) return { starved: takersFrom(writers, route) };
    const needed = new Set([...route.values()].flatMap(({ serves }) => serves));
    const unsteered = unbarred.filter((writer) => !steered.has(writer));
    for (const writer of unsteered) steered.add(writer);
    if (unsteered.filter((writer) => choices.steer(writer, needed)).length > 0) continue;
    for (const writer of unbarred) choices.barred.add(writer);
    for (const [condition, { writer }] of choices.pins) if (choices.barred.has(writer)) choices.pins.delete(condition);
  }
}

function takersFrom(writers: Set<Step>, route: Route): Map<Step, Fact> {
  const takers = new Map<Step, Fact>();
  for (const { step, supports } of route.values()) {
    for (const { need, by } of supports) if (need && writers.has(by.step)) takers.set(step, need);
  }
  return takers;
}
