export type {
  CancelOptions,
  DecideOptions,
  LoggedEvent,
  Notice,
  PursuitRow,
  ReadOptions,
  RecoverOptions,
  ReplayOptions,
  ResolveOptions,
  ResumeOptions,
  Review,
  RunOptions,
  SignalOptions,
  StepReview,
  StepState,
  Verification,
  VerifyOptions,
  WorldGraph,
} from '@grail/engine';
export type * from '@grail/model';
export { GrailError, isGrailError } from '@grail/model';
export type { Plan, PlannedStep } from '@grail/planner';
export * from './config/index.js';
export { Grail, type GrailOptions, type PursueOptions } from './grail.js';
export type { HostOptions } from './host.js';
export { jsonChunks, writeJsonFile } from './json-file.js';
export type { JournalOption } from './open-store.js';
export { createPursuitTrace, type PursuitTrace } from './pursuit-trace.js';
export { Pursuits, type PursuitsOptions } from './pursuits.js';
export { type RunGrailWorldOptions, runGrailWorld } from './run-grail-world.js';
export type { ApprovalState, Effect, EffectResult, Task } from './task.js';
export { openTasks, type Tasks, type TasksOptions } from './tasks.js';
