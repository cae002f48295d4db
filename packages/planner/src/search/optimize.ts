import { anneal } from './anneal.js';
import { type Branch, tighten, wholeOf } from './branch.js';
import { type Draft, restore, trace, trim } from './draft.js';
import type { Part, Step } from './network.js';
import { search } from './search.js';
import { farthestGoal, sweep } from './sweep.js';
import { settleTies } from './ties.js';

/** Sums that differ by less than this share differ only by rounding. */
const ROUNDING = 1e-12;

/** The cheapest plan for a part that its budget finds, and how much cheaper another could be. */
export function optimize(part: Part): { draft: Draft; gap: number } {
  const grain = grainOf(part.steps);
  let { draft, bound } = firstDraft(part);
  const ceiling = (): number => draft.cost - Math.max(0.999 * grain, ROUNDING * draft.cost, Number.MIN_VALUE);
  let pending: Branch[] = bound > ceiling() ? [] : [wholeOf(part, bound)];

  // Proof and annealing take ever longer turns, so an easy part ends early and a hard one gets both.
  for (let turn = 200 * part.size; pending.length > 0 && part.budget > 0; turn *= 2) {
    const floor = Math.max(0, part.budget - turn);
    const root = pending.length === 1 && tighten(part, pending[0] as Branch, ceiling(), 200);
    if (root !== false) pending = root ? [root] : [];
    for (let found: Draft | undefined = draft; found; found = search(part, pending, ceiling(), floor)) draft = found;
    if (pending.length === 0 || part.budget <= 0) break;
    restore(part, anneal(part, draft, Math.min(turn, 0.9 * part.budget)));
    draft = trim(part);
  }

  bound = pending.reduce((least, branch) => Math.min(least, branch.bound), draft.cost);
  if (bound <= ceiling()) return { draft, gap: draft.cost - Math.max(bound, 0) };
  return { draft: part.budget > 0 ? settleTies(part, draft, draft.cost * (1 + ROUNDING)) : draft, gap: 0 };
}

/** The better of two greedy plans, and the dearest chain to a goal as a bound. */
function firstDraft(part: Part): { draft: Draft; bound: number } {
  for (const step of part.steps) step.weight = step.cost;
  sweep(part, part.steps, 'max');
  const bound = farthestGoal(part).distance;
  const shallow = trace(part);
  sweep(part, part.steps, 'sum');
  if (shallow.cost < trace(part).cost) restore(part, shallow);
  return { draft: trim(part), bound };
}

/** The least by which two plans can differ in cost, if costs are whole thousandths; otherwise 0. */
function grainOf(steps: Step[]): number {
  let divisor = 0;
  for (const { cost } of steps) {
    let rest = Math.round(cost * 1000);
    if (rest / 1000 !== cost || !Number.isSafeInteger(rest)) return 0;
    while (rest > 0) [divisor, rest] = [rest, divisor % rest];
  }
  return divisor / 1000;
}
