import { type Blocker, type Cause, GrailError, type Registry } from '@grail/model';
import { compile, distinct, type Graph, type Step } from './graph.js';
import { describeStop, parentsOf, type Route, type Stop } from './route.js';
import { Situation } from './situation.js';
import { type Solution, solve } from './solve.js';
import type { PlanStep, Problem, Router, StepResult } from './types.js';

const graphs = new WeakMap<Registry, Graph>();

/** The registry is compiled once for all its routers, so it must not change afterwards. */
export function createRouter(problem: Problem): Router {
  const graph = graphs.get(problem.registry) ?? compile(problem.registry);
  graphs.set(problem.registry, graph);
  return new PursuitRouter(new Situation(graph, problem));
}

class PursuitRouter implements Router {
  readonly #situation: Situation;
  /** Undefined once something departs from the route. */
  #solution: Solution | undefined;
  #lastRoute: Route | undefined;
  /** The stops not yet passed, the next one last. */
  #ahead: Stop[] = [];
  /** The history is not one that this router would have led, so planning waits until it is asked for. */
  #adrift = false;

  constructor(situation: Situation) {
    this.#situation = situation;
  }

  succeeded(action: string, result: StepResult): void {
    const situation = this.#situation;
    const step = this.#stepNamed(action);
    if (situation.finished.has(step)) return;
    const stop = this.#stopWhenTold(step);
    const parents = stop && parentsOf(stop);
    if (!stop || !parents?.every((parent) => situation.finished.has(parent))) {
      const holders = step.needs.flatMap((need) => (need.output ? [] : (situation.holders.get(need) ?? [])));
      situation.finish(step, result, distinct(holders));
      this.#solution = undefined;
      this.#adrift = true;
      return;
    }
    const overtakes = stop !== this.#nextStop() && this.#servesAnother(step);
    const gave = new Set(situation.finish(step, result, parents).gave);
    if (overtakes || stop.serves.some((fact) => fact.output && !gave.has(fact))) this.#solution = undefined;
  }

  close(action: string, cause: Cause): void {
    const { finished, closed } = this.#situation;
    const step = this.#stepNamed(action);
    if (finished.has(step)) return;
    if (this.#stopWhenTold(step) || !this.#solution?.route) this.#solution = undefined;
    closed.delete(step);
    closed.set(step, cause);
  }

  next(): PlanStep | undefined {
    this.#solve();
    const stop = this.#nextStop();
    return stop && describeStop(stop, this.#situation);
  }

  step(action: string): PlanStep | undefined {
    const step = this.#situation.graph.steps.get(action);
    const stop = step && !this.#situation.finished.has(step) ? this.#solve().route?.get(step) : undefined;
    return stop && describeStop(stop, this.#situation);
  }

  blockers(): Blocker[] {
    return this.#solve().blockers();
  }

  unused(): string[] {
    this.#solve();
    return [...this.#situation.finished.keys()]
      .filter((step) => !this.#lastRoute?.has(step))
      .map((step) => step.action);
  }

  #solve(): Solution {
    if (this.#solution) return this.#solution;
    this.#solution = solve(this.#situation);
    const { route } = this.#solution;
    this.#lastRoute = route ?? this.#lastRoute;
    this.#ahead = [...(route?.values() ?? [])].reverse();
    this.#adrift = false;
    return this.#solution;
  }

  /** A replayed history plans at the same moments as the pursuit did, and so finds the same routes. */
  #stopWhenTold(step: Step): Stop | undefined {
    return this.#adrift ? undefined : this.#solve().route?.get(step);
  }

  #nextStop(): Stop | undefined {
    let stop = this.#ahead.at(-1);
    while (stop && this.#situation.finished.has(stop.step)) {
      this.#ahead.pop();
      stop = this.#ahead.at(-1);
    }
    return stop;
  }

  /** Whether a step makes a condition true that another step is on the route for. */
  #servesAnother(step: Step): boolean {
    return step.effects.some(
      (effect) =>
        !this.#situation.holds(effect) &&
        effect.producers.some((other) => other !== step && this.#lastRoute?.get(other)?.serves.includes(effect)),
    );
  }

  #stepNamed(action: string): Step {
    const step = this.#situation.graph.steps.get(action);
    if (!step) throw new GrailError('INVALID_ARGUMENT', `The registry has no action ${JSON.stringify(action)}`);
    return step;
  }
}
