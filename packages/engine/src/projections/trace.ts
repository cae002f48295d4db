import {
  type Affordance,
  GrailError,
  LIMITS,
  type Link,
  type PursuitEvent,
  producersIn,
  type TraceEntry,
} from '@grail/model';
import { affordanceOf, type PursuitState } from '../state/state.js';

export type TraceListener = (entry: TraceEntry) => void;

type PopResult = Extract<TraceEntry, { type: 'stack.pop' }>['result'];

/** Retells a pursuit's events as the pushes and pops of a depth-first search. */
export class Tracer {
  readonly #emit: TraceListener;
  readonly #stack = new Set<string>();
  #producers?: Map<string, Affordance[]>;
  #factsSeen: number;

  constructor(state: PursuitState, emit: TraceListener) {
    this.#factsSeen = state.facts.length;
    this.#emit = emit;
  }

  /** `event` has just been folded into `state`. */
  follow(state: PursuitState, event: PursuitEvent): void {
    const isNewFact = state.facts.length > this.#factsSeen;
    const fact = isNewFact ? state.facts.at(-1) : undefined;
    this.#factsSeen = state.facts.length;

    if (event.type === 'route.chosen') this.#descendTo(state, event.links.at(-1)?.affordance);
    else if (event.type === 'call.started' && event.undoes === undefined && !event.refresh)
      this.#descendTo(state, event.affordance);
    else if (event.type === 'pursuit.ended') this.#descendTo(state, undefined);
    else if (fact && (event.type !== 'route.closed' || this.#stack.has(fact.affordance))) {
      this.#descendTo(state, fact.affordance);
      this.#pop(fact.affordance, fact.type === 'succeeded' ? 'SUCCESS' : 'FAIL');
    }
  }

  /** Leaves the frames of abandoned routes, then enters those between the stack and `action`. */
  #descendTo(state: PursuitState, action: string | undefined): void {
    const entering: Link[] = [];
    let base: string | null = action ?? null;
    while (base !== null && !this.#stack.has(base)) {
      const link = state.links.get(base);
      if (link) entering.push(link);
      if (entering.length > LIMITS.traceDepth) throw tooDeep();
      base = link?.neededBy ?? null;
    }
    for (const frame of [...this.#stack].reverse()) {
      if (frame === base) break;
      this.#pop(frame, 'BLOCKED');
    }
    if (this.#stack.size + entering.length > LIMITS.traceDepth) throw tooDeep();
    for (const link of entering.reverse()) this.#push(state, link);
  }

  #push(state: PursuitState, { affordance, condition, neededBy }: Link): void {
    if (neededBy !== null) {
      const unmet = affordanceOf(state, neededBy).preconditions?.filter((needed) => !state.holds.has(needed)) ?? [];
      this.#emit({ type: 'condition.selected', condition, candidates: including(unmet, condition) });
    }
    this.#producers ??= producersIn(state.affordances.values());
    const isEligible = (action: string): boolean => !this.#stack.has(action) && !state.steps.has(action);
    const eligible =
      this.#producers
        .get(condition)
        ?.map(({ action }) => action)
        .filter(isEligible) ?? [];
    this.#emit({ type: 'affordance.selected', affordance, candidates: including(eligible, affordance) });
    this.#stack.add(affordance);
    this.#emit({ type: 'stack.push', affordance, result: null, stack: [...this.#stack] });
  }

  #pop(affordance: string, result: PopResult): void {
    this.#stack.delete(affordance);
    this.#emit({ type: 'stack.pop', affordance, result, stack: [...this.#stack] });
  }
}

function including(candidates: string[], chosen: string): string[] {
  return candidates.includes(chosen) ? candidates : [...candidates, chosen];
}

function tooDeep(): GrailError {
  return new GrailError('LIMIT_EXCEEDED', `The route is deeper than a trace's limit of ${LIMITS.traceDepth} steps.`);
}
