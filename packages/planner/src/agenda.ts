import { isRead } from './graph.js';
import { append } from './lists.js';
import { runOrder, visitPredecessors } from './order.js';
import type { Route, Stop } from './route.js';
import type { Placed } from './sequence.js';
import type { Situation } from './situation.js';

interface Entry {
  stop: Stop;
  index: number;
  /** How many of its predecessors have yet to finish. */
  waitsFor: number;
}

/** Says which stop of a route can start, in constant time on average. */
export class Agenda {
  readonly #situation: Situation;
  readonly #route: Route;
  readonly #order: Stop[];
  #passed = 0;
  /** Only a pursuit whose steps overlap needs these. `ready` and `checks` have the first entry last. */
  #overlap?: { ready: Entry[]; checks: Entry[]; followers: Map<Placed, Entry[]> };

  constructor(route: Route, situation: Situation) {
    this.#situation = situation;
    this.#route = route;
    this.#order = runOrder(route, situation);
  }

  first(): Stop | undefined {
    let stop = this.#order[this.#passed];
    while (stop && this.#isFinished(stop)) stop = this.#order[++this.#passed];
    return stop;
  }

  /** The first stop that is independent of all that are unfinished before it. No write passes a step with outcomes. */
  firstBeside(busy: ReadonlySet<string>): Stop | undefined {
    this.#overlap ??= this.#index();
    const { ready, checks } = this.#overlap;
    while (checks.length > 0 && this.#isFinished((checks.at(-1) as Entry).stop)) checks.pop();
    const barrier = checks.at(-1)?.index ?? Number.POSITIVE_INFINITY;
    return ready.findLast(({ stop, index }) => !busy.has(stop.step.action) && (index <= barrier || isRead(stop.step)))
      ?.stop;
  }

  finished(stop: Stop): void {
    if (!this.#overlap) return;
    const { ready, followers } = this.#overlap;
    const place = ready.findLastIndex((entry) => entry.stop === stop);
    if (place >= 0) ready.splice(place, 1);
    for (const follower of followers.get(stop) ?? []) {
      if (--follower.waitsFor > 0 || this.#isFinished(follower.stop)) continue;
      ready.splice(ready.findLastIndex(({ index }) => index > follower.index) + 1, 0, follower);
    }
  }

  insertBefore(stop: Stop, earlier: Stop[]): void {
    this.#order.splice(this.#order.indexOf(stop, this.#passed), 0, ...earlier);
    this.#overlap = undefined;
  }

  #index(): { ready: Entry[]; checks: Entry[]; followers: Map<Placed, Entry[]> } {
    const entries: Entry[] = [];
    const followers = new Map<Placed, Entry[]>();
    const remaining = this.#order.filter((stop) => !this.#isFinished(stop));
    visitPredecessors(remaining, (stop, earlier) => {
      const unfinished = earlier.filter((other) => !this.#isFinished(other));
      const entry = { stop, index: entries.length, waitsFor: unfinished.length };
      entries.push(entry);
      for (const other of unfinished) append(followers, other, entry);
    });
    entries.reverse();
    return {
      ready: entries.filter(({ waitsFor }) => waitsFor === 0),
      checks: entries.filter(({ stop }) => stop.step.branching),
      followers,
    };
  }

  /** A stop that a graft has replaced counts too. */
  #isFinished(stop: Placed): boolean {
    return this.#situation.finished.has(stop.step) || this.#route.get(stop.step) !== stop;
  }
}
