import { areTwins, type Fact, type Step } from './graph.js';
import type { Route, Stop } from './route.js';
import type { Situation } from './situation.js';
import { unavoidable } from './unavoidable.js';

/** Mends a route in place where a closed step has a stand-in that a whole new plan would pick too. */
export class Twins {
  readonly #route: Route;
  readonly #situation: Situation;
  #unavoidable?: Set<Fact>;

  constructor(route: Route, situation: Situation) {
    this.#route = route;
    this.#situation = situation;
  }

  /** False where the route must be planned again. */
  replace(stop: Stop): boolean {
    const { step, purpose } = stop;
    if (!purpose || stop.serves.some((fact) => !fact.output && fact !== purpose)) return false;
    let twin: Step | undefined;
    for (const other of purpose.producers) {
      if (!this.#situation.isOpen(other)) continue;
      if (!areTwins(step, other) || this.#route.get(other)) return false;
      if (twin === undefined || other.cost < twin.cost) twin = other;
      if (!this.#situation.graph.isPriced) break;
    }
    // A dearer twin is still the cheapest way only if no route can do without the condition.
    if (twin === undefined || (twin.cost > step.cost && !this.#isUnavoidable(purpose))) return false;
    this.#route.substitute(stop, twin);
    return true;
  }

  #isUnavoidable(condition: Fact): boolean {
    this.#unavoidable ??= unavoidable(this.#situation.goals, this.#situation);
    return this.#unavoidable.has(condition);
  }
}
