import type { Blocker } from './blockers.js';
import type { Observation } from './observations.js';
import type { Status } from './status.js';
import type { Worldstate } from './world.js';

export interface PursuitResult {
  pursuitId: string;
  goal: string;
  reached: boolean;
  timing: Timing;
  worldstate: Worldstate;
  observations: Observation[];
  /** Present when recovery is on. */
  recovery?: RecoveryReport;
  status: Status;
  /** Why no route is left. The failure that closed the last route comes first. */
  blockers: Blocker[];
  /** What a paused pursuit waits for. */
  pending: Pending[];
  /** Finished steps of abandoned routes, by action. */
  unused: string[];
  /** Only the status is left of this pursuit. */
  pruned?: true;
}

export interface Timing {
  durationMs: number;
  forwardDurationMs?: number;
  recoveryDurationMs?: number;
  totalDurationMs?: number;
}

export interface RecoveryCounts {
  recovered: number;
  failed: number;
  skipped: number;
}

export type RecoveryReport =
  { enabled: true; attempted: false } | ({ enabled: true; attempted: true; durationMs: number } & RecoveryCounts);

/** A call that may or may not have taken effect. */
export interface PendingDoubt {
  type: 'doubt';
  affordance: string;
  invocationId: string;
  /** Present where the call is the step's undo. */
  undo?: true;
  /** The call's target. */
  summary: string;
  reason: string;
}

export type Pending = PendingDoubt;
