import { compile, type Fact, type Step, usersOf } from './graph.js';
import { distinct } from './lists.js';
import type { Branch, Route, Stop } from './route.js';
import type { Placed } from './sequence.js';
import { Situation } from './situation.js';
import { solve } from './solve.js';

/** Past this, little is saved over a whole new plan. */
const MOST_STEPS = 256;

export interface Detour extends Branch {
  extraCost: number;
}

/** Another way to the condition that `top` is on the route for, where that is a problem of its own. */
export function findDetour(top: Stop, route: Route, situation: Situation): Detour | undefined {
  const condition = top.purpose as Fact;
  if (top.serves.some((fact) => fact !== condition)) return undefined;
  const through = (producers: Step[]): Detour | undefined => {
    const cone = coneOf(producers, route, situation);
    return cone && isApart(cone, condition, situation) ? detourIn(cone, condition, route, situation) : undefined;
  };
  // The next producer in line wins unless it costs more, so the others need no look.
  const next = condition.producers.find((step) => !isHopeless(step, situation));
  const quick = next && through([top.step, next]);
  return next && (quick && quick.extraCost <= 0 ? quick : through(condition.producers));
}

function detourIn(cone: Step[], condition: Fact, route: Route, situation: Situation): Detour | undefined {
  const solution = solve(situationOf(cone, condition, situation));
  if (!solution.route || solution.cost !== solution.lowerBound) return undefined;
  const stops = inWholeGraph(solution.route.stops, cone, route, situation);
  const replaced = cone.flatMap((step) => route.get(step) ?? []);
  if (!stops || !keepsLatest(replaced, stops, situation)) return undefined;
  return { stops, replaced, extraCost: replaced.reduce((sum, { step }) => sum - step.cost, solution.cost) };
}

function isSpent(step: Step, { finished, closed }: Situation): boolean {
  return finished.has(step) || closed.has(step);
}

function isHopeless(step: Step, situation: Situation): boolean {
  const isLost = (need: Fact): boolean =>
    !situation.holds(need) && need.producers.every((each) => isSpent(each, situation));
  return isSpent(step, situation) || step.needs.some(isLost);
}

/** These steps and all that could help them, in registry order. It keeps the closed ones that are on the route. */
function coneOf(roots: Step[], route: Route, situation: Situation): Step[] | undefined {
  const cone = new Set<Step>();
  const add = (step: Step): boolean =>
    situation.finished.has(step) ||
    (situation.closed.has(step) && !route.get(step)) ||
    cone.add(step).size <= MOST_STEPS;
  if (!roots.every(add)) return undefined;
  for (const { needs } of cone) {
    if (!needs.every((need) => situation.holds(need) || need.producers.every(add))) return undefined;
  }
  return [...cone].sort((a, b) => a.id - b.id);
}

/** Whether the rest of the world takes nothing from the cone but its condition, and no data or outcome plays a part. */
function isApart(steps: Step[], condition: Fact, situation: Situation): boolean {
  const inside = new Set(steps);
  const isPrivate = (fact: Fact): boolean =>
    !situation.goals.includes(fact) &&
    usersOf(situation.graph, fact).every((user) => inside.has(user) || isSpent(user, situation));
  return steps.every(
    (step) =>
      !step.branching &&
      step.gives.length === 0 &&
      step.needs.every((need) => !need.output) &&
      step.effects.every(
        (effect) =>
          situation.holds(effect) || (situation.mayGive(step, effect) && (effect === condition || isPrivate(effect))),
      ),
  );
}

/** The cone as a world of its own, whose steps have the cone's order. */
function situationOf(steps: Step[], condition: Fact, whole: Situation): Situation {
  const registry = Object.fromEntries(steps.map(({ affordance }, index) => [index, affordance]));
  const held = steps.flatMap(({ needs, effects }) => needs.concat(effects)).filter((fact) => whole.holds(fact));
  const originals = new Map(steps.map((step) => [step.affordance, step]));
  return new Situation(compile(registry), {
    registry,
    worldstate: Object.fromEntries(held.map(({ name }) => [name, true])),
    goal: condition.name,
    inputs: whole.problem.inputs,
    screen: (affordance) => whole.faultOf(originals.get(affordance) as Step),
  });
}

/** Undefined where a stop would rest on a finished step that the route has left behind. */
function inWholeGraph(planned: Stop[], cone: Step[], route: Route, { graph, holders }: Situation): Stop[] | undefined {
  const factOf = ({ name }: Fact): Fact => graph.conditions.get(name) as Fact;
  const stops = new Map<Placed | undefined, Stop>();
  for (const each of planned) {
    const step = cone[each.step.id] as Step;
    const serves = each.serves.map(factOf);
    const stop: Stop = { ...each, step, serves, purpose: factOf(each.purpose as Fact), supports: [] };
    for (const need of step.needs) {
      const [holder] = holders.get(need) ?? [];
      const by = holder ? route.get(holder) : stops.get(each.supports.find((one) => one.need?.name === need.name)?.by);
      if (by) stop.supports.push({ need, by });
      else if (holder) return undefined;
    }
    stops.set(each, stop);
  }
  for (const stop of stops.values()) stop.neededBy = stops.get(stop.neededBy);
  return [...stops.values()];
}

/** `$outputs.latest` follows a step's ancestors, in order, so those must stay the same. */
function keepsLatest(before: Stop[], after: Stop[], { graph, finished }: Situation): boolean {
  const parentsOf = (stops: Stop[]): Placed[] =>
    distinct(stops.flatMap(({ supports }) => supports.map(({ by }) => by))).filter(({ step }) => finished.has(step));
  const [old, now] = [parentsOf(before), parentsOf(after)];
  return graph.latest.size === 0 || (old.length < 2 && now.length < 2 && old[0] === now[0]);
}
