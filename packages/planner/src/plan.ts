import { compile } from './graph.js';
import { describeStop } from './route.js';
import { Situation } from './situation.js';
import { solve } from './solve.js';
import type { Plan, Problem } from './types.js';

/** Finds a route to the goal, or says why there is none. */
export function plan(problem: Problem): Plan {
  const situation = new Situation(compile(problem.registry), problem);
  const { route, blockers } = solve(situation);
  const steps = Array.from(route?.values() ?? [], (stop) => describeStop(stop, situation));
  return { reachable: route !== undefined, steps, blockers: blockers() };
}
