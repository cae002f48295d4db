import type { Affordance, Blocker, Cause, JsonObject, Registry, Worldstate } from '@grail/model';

export interface Problem {
  registry: Registry;
  worldstate?: Worldstate;
  goal: string;
  inputs?: JsonObject;
  /** Closes steps for reasons that the planner cannot see. Asked at most once per step, and only where it may matter. */
  screen?: (affordance: Affordance) => Cause | undefined;
}

export interface Plan {
  reachable: boolean;
  steps: PlanStep[];
  blockers: Blocker[];
}

export interface PlanStep {
  /** The step's action. */
  affordance: string;
  /** The condition that it is on the route for; for a read that runs for its outputs alone, the reference. */
  condition: string;
  /** The step that first needs it, or null where it serves the goal. */
  neededBy: string | null;
  /** The steps that must finish first, for their effects or their outputs. */
  after: string[];
  /** For each `$outputs` reference in its inputs, as written, the step that supplies the value. */
  sources: Record<string, string>;
}

/**
 * A plan that follows a pursuit. It is told what happened, and plans again only when that departs from the route.
 * A new router that is told the same things in the same order gives the same answers.
 */
export interface Router {
  /** A step succeeded with these outputs. It need not be on the route: a resumed pursuit replays its history. */
  succeeded(action: string, result: StepResult): void;
  /** A step failed or cannot run. */
  close(action: string, cause: Cause): void;
  /** The step to run now; undefined once the goal holds or no route is left. Asking again gives the same step. */
  next(): PlanStep | undefined;
  /** An unfinished step of the present route. */
  step(action: string): PlanStep | undefined;
  /** Why no route is left, with the most recently closed step first; empty while one is. */
  blockers(): Blocker[];
  /** Finished steps that the present route does not rest on; once no route is left, that the last one did not. */
  unused(): string[];
}

export interface StepResult {
  outputs: readonly string[];
  /** Why a declared output is absent, by name, where more is known than that the reply lacked it. */
  missing?: Readonly<Record<string, string>>;
}
