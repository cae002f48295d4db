import { type Fact, isRead } from './graph.js';
import type { Route, Stop } from './route.js';
import type { Placed } from './sequence.js';
import type { Situation } from './situation.js';

/** The unfinished stops in the order in which they run: plan order, but steps with outcomes as early as they can be. */
export function runOrder(route: Route, { finished }: Situation): Stop[] {
  const stops = finished.size === 0 ? route.stops : route.stops.filter(({ step }) => !finished.has(step));
  const early = new Set<Placed>(stops.filter(({ step }) => step.branching));
  if (early.size === 0) return stops;
  for (const { supports } of early) for (const { by } of supports) if (!finished.has(by.step)) early.add(by);

  // A stop is as late as the last write that it rests on or is. A write with outcomes is itself a check, so counts less.
  const lateness = new Map<Placed, [write: number, check: number]>();
  for (const stop of stops) {
    const own = isRead(stop.step) ? -1 : stop.position;
    let [write, check] = stop.step.branching ? [-1, own] : [own, -1];
    for (const { by } of stop.supports) {
      const [parentWrite = -1, parentCheck = -1] = lateness.get(by) ?? [];
      [write, check] = [Math.max(write, parentWrite), Math.max(check, parentCheck)];
    }
    lateness.set(stop, [write, check]);
  }
  const compare = (a: Stop, b: Stop, key: 0 | 1): number =>
    (lateness.get(a)?.[key] ?? 0) - (lateness.get(b)?.[key] ?? 0);
  const first = stops.filter((stop) => early.has(stop)).sort((a, b) => compare(a, b, 0) || compare(a, b, 1));
  return first.concat(stops.filter((stop) => !early.has(stop)));
}

/** Calls `visit` for each stop in order, with the earlier ones that it may not overlap: its parents and alternatives. */
export function visitPredecessors(order: Stop[], visit: (stop: Stop, earlier: Placed[]) => void): void {
  const lastProducer = new Map<Fact, Stop>();
  for (const stop of order) {
    const earlier = stop.supports.map(({ by }) => by);
    for (const effect of stop.step.effects) {
      if (effect.producers.length < 2) continue;
      const rival = lastProducer.get(effect);
      if (rival) earlier.push(rival);
      lastProducer.set(effect, stop);
    }
    visit(stop, earlier);
  }
}
