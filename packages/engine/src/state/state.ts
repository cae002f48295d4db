import type { Affordance, CallSubject, Cause, EventOf, JsonObject, Link, Observation, Verdict } from '@grail/model';

/** All that is known about a pursuit: the fold of its events. */
export interface PursuitState {
  readonly start: EventOf<'pursuit.started'>;
  /** The time of the newest event. */
  updatedAt: number;
  affordances: ReadonlyMap<string, Affordance>;
  /** The conditions that are true. */
  readonly holds: Set<string>;
  readonly links: Map<string, Link>;
  /** How steps ended, oldest first. This is what the planner is told. */
  facts: StepFact[];
  /** The newest fact about each step. */
  readonly steps: Map<string, StepFact>;
  readonly invocations: Map<string, Invocation>;
  /** The invocations that have not ended. */
  readonly open: Set<Invocation>;
  /** The forward invocations that succeeded, in order of completion. */
  readonly completed: Invocation[];
  readonly observations: Observation[];
  end?: EventOf<'pursuit.ended'>;
  recovery?: Recovery;
}

export type StepFact = StepSuccess | { type: 'closed'; affordance: string; cause: Cause };

export interface StepSuccess {
  type: 'succeeded';
  affordance: string;
  outputs: JsonObject;
  missing?: Record<string, string>;
}

export interface Invocation extends CallSubject {
  status: 'sent' | Verdict;
  /** The intent of the newest attempt. */
  call: EventOf<'call.started'>;
  /** Why the newest attempt did not succeed. */
  error?: string;
}

export interface Recovery {
  /** The invocations to undo, in order. */
  readonly queue: readonly string[];
  /** How many of them have been dealt with. */
  visited: number;
  /** From the start of the pursuit to the end of recovery. */
  elapsedMs?: number;
}

export function affordanceOf(state: PursuitState, action: string): Affordance {
  return known(state.affordances.get(action), `step "${action}"`);
}

export function invocationOf(state: PursuitState, id: string): Invocation {
  return known(state.invocations.get(id), `invocation ${id}`);
}

function known<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`The journal names ${what}, which the pursuit does not have.`);
  return value;
}
