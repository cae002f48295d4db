import type { AnswerStatus } from './binding.js';
import type { Blocker, Cause } from './blockers.js';
import type { Json, JsonObject } from './json.js';
import type { EndStatus } from './result.js';
import type { Registry, Worldstate } from './world.js';

/** A fact about a pursuit, with its time in milliseconds since 1970. Events are never changed once recorded. */
export type PursuitEvent = EventBody & { at: number };

export type EventBody =
  | PursuitStarted
  | { type: 'route.chosen'; links: Link[] }
  | { type: 'route.closed'; affordance: string; cause: Cause }
  /** A step without a binding succeeded. */
  | { type: 'step.assumed'; affordance: string }
  | CallStarted
  | CallFinished
  | PursuitEnded
  | { type: 'recovery.started'; invocations: string[] }
  | { type: 'recovery.skipped'; undoes: string }
  | { type: 'recovery.completed'; elapsedMs: number };

export type EventOf<Type extends EventBody['type']> = Extract<EventBody, { type: Type }> & { at: number };

/** Pins all that the pursuit depends on, so that replay needs no other file. */
export interface PursuitStarted {
  type: 'pursuit.started';
  pursuitId: string;
  goal: string;
  registry: Registry;
  worldstate: Worldstate;
  inputs: JsonObject;
  recover: boolean;
}

/** Why a step is on the route. Only new or changed links are recorded, the goal's end first. */
export interface Link {
  affordance: string;
  condition: string;
  neededBy: string | null;
}

/** One use of a step, or of its undo. */
export interface CallSubject {
  invocation: string;
  affordance: string;
  /** The invocation that this one undoes. */
  undoes?: string;
  /** For each `$outputs` reference, the step that supplies it. */
  sources?: Record<string, string>;
}

/** The intent to call, which is durable before the call starts. */
export interface CallStarted extends CallSubject {
  type: 'call.started';
  summary: string;
  record: JsonObject;
}

export interface CallFinished {
  type: 'call.finished';
  invocation: string;
  /** What the binding learnt. */
  answer: AnswerStatus;
  /** What follows from it. It is recorded so that replay does not depend on the rules of a later release. */
  verdict: Verdict;
  durationMs: number;
  response?: Json;
  outputs?: JsonObject;
  /** Why an output that the reply held cannot be used, by name. */
  missing?: Record<string, string>;
  error?: string;
}

export type Verdict = 'succeeded' | 'failed' | 'in_doubt';

/** No further step will run. Undos may follow. */
export interface PursuitEnded {
  type: 'pursuit.ended';
  status: EndStatus;
  blockers: Blocker[];
  unused: string[];
  elapsedMs: number;
}
