import type { Fact } from './graph.js';
import type { Situation } from './situation.js';

/** These facts, and what every open producer of one of them needs, all the way down. */
export function unavoidable(facts: Fact[], situation: Situation): Set<Fact> {
  const found = new Set(facts);
  for (const fact of found) {
    if (situation.holds(fact)) continue;
    const [first, ...others] = fact.producers.filter((step) => situation.isOpen(step));
    for (const need of first?.needs ?? []) if (others.every(({ needs }) => needs.includes(need))) found.add(need);
  }
  return found;
}
