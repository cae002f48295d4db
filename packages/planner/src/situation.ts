import { type Cause, didYouMean, getOwn, REFERENCE_FORMS, readInput } from '@grail/model';
import { append, type Fact, type Graph, outputFacts, type Step } from './graph.js';
import type { Problem, StepResult } from './types.js';

export interface Finished {
  result: StepResult;
  gave: Fact[];
  /** The finished steps that it rested on when it ran. */
  parents: Step[];
}

/** What a plan starts from: the problem, and all that has happened since. */
export class Situation {
  readonly graph: Graph;
  readonly problem: Problem;
  /** Undefined where the registry never names it. */
  readonly goal: Fact | undefined;
  readonly finished: Map<Step, Finished> = new Map();
  /** Oldest first. */
  readonly closed: Map<Step, Cause> = new Map();
  /** The finished steps that gave each output; for a condition, the one that made it true. */
  readonly holders: Map<Fact, Step[]> = new Map();
  readonly #faults = new Map<Step, Cause | undefined>();

  constructor(graph: Graph, problem: Problem) {
    this.graph = graph;
    this.problem = problem;
    this.goal = graph.conditions.get(problem.goal);
  }

  holds(fact: Fact): boolean {
    return this.holders.has(fact) || (!fact.output && getOwn(this.problem.worldstate, fact.name) === true);
  }

  finish(step: Step, result: StepResult, parents: Step[]): Finished {
    const record = { result, gave: outputFacts(this.graph, step, result.outputs), parents };
    this.finished.set(step, record);
    for (const fact of step.effects) if (!this.holds(fact)) this.holders.set(fact, [step]);
    for (const fact of record.gave) append(this.holders, fact, step);
    return record;
  }

  /** Why a step cannot run, whatever runs before it. */
  faultOf(step: Step): Cause | undefined {
    if (this.closed.has(step)) return this.closed.get(step);
    if (step.affordance.enabled === false) return { kind: 'disabled', message: 'It is disabled.' };
    if (step.references.length === 0 && !this.problem.screen) return undefined;
    if (!this.#faults.has(step))
      this.#faults.set(step, this.#inputFault(step) ?? this.problem.screen?.(step.affordance));
    return this.#faults.get(step);
  }

  #inputFault({ references }: Step): Cause | undefined {
    const { inputs = {} } = this.problem;
    for (const reference of references) {
      if (reference.kind === 'malformed') {
        const message = `${JSON.stringify(reference.text)} is not a reference; expected ${REFERENCE_FORMS}.`;
        return { kind: 'missing-input', message };
      }
      if (reference.kind === 'input' && readInput(inputs, reference.key) === undefined) {
        const { key } = reference;
        return {
          kind: 'missing-input',
          // A suggestion reads every input's name, so only the faults that are reported pay for one.
          get message(): string {
            return `The input ${JSON.stringify(key)} is missing.${didYouMean(key, Object.keys(inputs))}`;
          },
        };
      }
    }
    return undefined;
  }
}
