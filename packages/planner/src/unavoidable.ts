import type { Fact, Step } from './graph.js';
import type { Situation } from './situation.js';

/** Keeps the work for each producer constant. */
const MOST_IMPLIED = 32;

/** These facts, and what every open producer of one of them needs, all the way down. */
export function unavoidable(facts: Fact[], situation: Situation): Set<Fact> {
  const found = new Set(facts);
  for (const fact of found) {
    const [first, ...others] = openProducers(fact, situation);
    if (!first) continue;
    let shared = others.length > 0 ? [...impliedBy(first, situation)] : first.needs;
    for (const other of others) {
      const implied = shared.length > 0 && impliedBy(other, situation);
      if (implied) shared = shared.filter((need) => implied.has(need));
    }
    for (const need of shared) found.add(need);
  }
  return found;
}

/** A step's needs, and the nearest of those below them that leave no choice. */
function impliedBy({ needs }: Step, situation: Situation): Set<Fact> {
  const implied = new Set(needs);
  for (const need of implied) {
    if (implied.size >= MOST_IMPLIED) break;
    const [only, other] = need.producers.length <= MOST_IMPLIED ? openProducers(need, situation) : [];
    if (only && !other) for (const below of only.needs) implied.add(below);
  }
  return implied;
}

function openProducers(fact: Fact, situation: Situation): Step[] {
  return situation.holds(fact) ? [] : fact.producers.filter((step) => situation.isOpen(step));
}
