import { type Draft, restore, trace } from './draft.js';
import type { Fact, Part, Step } from './network.js';
import { sweep } from './sweep.js';

/** The first temperature, as a share of the mean cost of a step in the plan. */
const HEAT = 0.4;
/** A producer's price is scaled by this plus a random number below 1. */
const NOISE = 0.3;

/** Improves a plan by simulated annealing: each move evicts one step and finds other producers for what it gave. */
export function anneal(part: Part, start: Draft, work: number): Draft {
  return new Annealer(part, start).run(work);
}

class Annealer {
  /** For each fact, producers that close no cycle however they are combined. */
  private readonly options = new Map<Fact, Step[]>();
  private readonly changes: { fact: Fact; from: Step }[] = [];
  private seed: number;
  private cost: number;
  private best: Draft;

  constructor(
    private readonly part: Part,
    start: Draft,
  ) {
    restore(part, start);
    for (const step of part.steps) step.weight = step.served > 0 ? 0 : step.cost;
    sweep(part, part.steps, 'max');
    for (const fact of part.facts) {
      const precedes = (need: Fact): boolean => need.component !== fact.component || need.order < fact.order;
      this.options.set(
        fact,
        fact.producers.filter((step) => step.lacking === 0 && step.needs.every(precedes)),
      );
    }
    this.seed = part.budget | 1;
    this.best = start;
    this.cost = trace(part).cost;
  }

  run(work: number): Draft {
    const { part } = this;
    const end = part.budget - work;
    const heat = (HEAT * this.best.cost) / this.best.steps.length;
    while (part.budget > end) {
      const { via, demand } = part.facts[Math.floor(this.random() * part.facts.length)] as Fact;
      part.budget -= 3;
      if (!via || demand === 0) continue;
      const temperature = heat * (0.1 + (part.budget - end) / work);
      const limit = this.cost - temperature * Math.log(this.random());
      this.changes.length = 0;
      for (const fact of via.gives)
        if (fact.via === via && fact.demand > 0) this.assign(fact, this.pick(fact, via), true);
      if (this.cost > limit) {
        for (let last = this.changes.pop(); last; last = this.changes.pop()) this.assign(last.fact, last.from, false);
      } else if (this.cost < this.best.cost) {
        const draft = trace(part);
        this.cost = draft.cost;
        if (draft.cost < this.best.cost) this.best = draft;
      }
    }
    return this.best;
  }

  /** Notes the change, and returns the producer that seems to add least, with noise. */
  private pick(fact: Fact, evicted?: Step): Step {
    let choice = fact.via as Step;
    this.changes.push({ fact, from: choice });
    let least = Number.POSITIVE_INFINITY;
    for (const step of this.options.get(fact) as Step[]) {
      this.part.budget -= 6 + step.needs.length;
      if (step === evicted) continue;
      let price = step.served > 0 ? 0 : step.cost;
      for (const need of step.needs) if (need.demand === 0) price += (need.via as Step).cost;
      price *= NOISE + this.random();
      if (price >= least) continue;
      least = price;
      choice = step;
    }
    return choice;
  }

  /** With `repick`, facts that become needed get a fresh producer. */
  private assign(fact: Fact, step: Step, repick: boolean): void {
    const from = fact.via as Step;
    fact.via = step;
    if (fact.demand === 0) return;
    this.count(step, 1, repick);
    this.count(from, -1, false);
  }

  /** Adds or removes one use of a step, and follows those that thereby join or leave the plan. */
  private count(first: Step, change: 1 | -1, repick: boolean): void {
    const turning = change > 0 ? 1 : 0;
    const stack = [first];
    for (let step = stack.pop(); step; step = stack.pop()) {
      this.part.budget -= 6;
      step.served += change;
      if (step.served !== turning) continue;
      this.cost += change * step.cost;
      this.part.budget -= step.needs.length;
      for (const need of step.needs) {
        need.demand += change;
        if (need.demand !== turning) continue;
        if (repick) need.via = this.pick(need);
        stack.push(need.via as Step);
      }
    }
  }

  /** Xorshift, between 0 and 1. */
  private random(): number {
    this.seed ^= this.seed << 13;
    this.seed ^= this.seed >>> 17;
    this.seed ^= this.seed << 5;
    return (this.seed >>> 0) / 2 ** 32;
  }
}
