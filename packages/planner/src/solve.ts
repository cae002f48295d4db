import type { Blocker } from '@grail/model';
import { unknownGoals } from './blockers.js';
import { type Found, findRoute, type Solution } from './find-route.js';
import { effectsOf, type Fact, ruledOutBy, type Step } from './graph.js';
import type { Route, Stop } from './route.js';
import type { Assumptions, Situation } from './situation.js';

// How many routes are tried, beyond one for each clash that is settled, in search of outcomes that fit together.
const SPARE_ROUNDS = 256;

/** Finds the cheapest route that counts on at most one outcome of each step. */
export function solve(situation: Situation): Solution {
  const unknown = unknownGoals(situation);
  if (unknown.length > 0) return { blockers: () => unknown };
  const relaxed = findRoute(situation);
  const clash = relaxed.route && findClash(relaxed.route, situation);
  if (!relaxed.route || !clash) return relaxed;

  const open = branchesOn(clash.step, new Map());
  let best: Found | undefined;
  let lowerBound = Number.POSITIVE_INFINITY;
  for (let round = 0, deepest = 0; open.length > 0 && round < SPARE_ROUNDS + deepest; round++) {
    const assumptions = open.pop() as Assumptions;
    deepest = Math.max(deepest, assumptions.size);
    situation.assume(assumptions);
    const found = findRoute(situation);
    if (!found.route || (best && found.lowerBound >= best.cost)) continue;
    const next = findClash(found.route, situation);
    if (next) open.push(...branchesOn(next.step, assumptions));
    else [best, lowerBound] = [best && best.cost <= found.cost ? best : found, Math.min(lowerBound, found.lowerBound)];
    if (best && best.cost <= relaxed.lowerBound) break;
  }
  situation.assume(new Map());
  if (best === undefined) return { blockers: () => [clashBlocker(clash, open.length > 0)] };
  return { ...best, lowerBound: open.length > 0 ? relaxed.lowerBound : lowerBound };
}

/** The outcome that a route counts on: undefined where any will do, and -1 where none can. */
export function outcomeFor({ step, serves }: Stop, route: Route, situation: Situation): number | undefined {
  if (!step.branching || situation.finished.has(step)) return undefined;
  const { sure, outcomes } = step.branching;
  const isSoughtElsewhere = (fact: Fact): boolean =>
    !situation.holds(fact) &&
    fact.producers.some((producer) => producer !== step && route.get(producer)?.serves.includes(fact));
  const wanted = [
    ...serves.filter((fact) => !fact.output && !sure.includes(fact)),
    ...(ruledOutBy(step, undefined).some(isSoughtElsewhere)
      ? situation.atStake(step, undefined).filter(isSoughtElsewhere)
      : []),
  ];
  if (wanted.length === 0) return undefined;
  return outcomes.findIndex((_, index) => wanted.every((fact) => effectsOf(step, index).includes(fact)));
}

function findClash(route: Route, situation: Situation): Stop | undefined {
  return route.stops.find((stop) => outcomeFor(stop, route, situation) === -1);
}

/** The first outcome comes last, so that it is tried first. */
function branchesOn(step: Step, assumptions: Assumptions): Assumptions[] {
  const choices = [...(step.branching?.outcomes.keys() ?? []), 'unused' as const].reverse();
  return choices.map((choice) => new Map(assumptions).set(step, choice));
}

function clashBlocker(stop: Stop, isCutShort: boolean): Blocker {
  const chain: string[] = [];
  for (let link: Stop['neededBy'] = stop; link; link = link.neededBy) chain.push(link.purpose?.name ?? '');
  const message = `The route would need two of its outcomes${isCutShort ? ', and the search for another passed its limit' : ''}.`;
  return {
    kind: 'ruled-out',
    message,
    condition: chain[0] ?? '',
    affordance: stop.step.action,
    chain: chain.reverse(),
  };
}
