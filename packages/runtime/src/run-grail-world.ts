import path from 'node:path';
import { type Goal, GrailError, goalsOf, type PursuitResult } from '@grail/model';
import { copyArgument } from './arguments.js';
import { loadEnvironment } from './config/index.js';
import { Grail, type GrailOptions, type PursueOptions } from './grail.js';

export interface RunGrailWorldOptions
  extends PursueOptions,
    Pick<GrailOptions, 'journal' | 'policy' | 'rules' | 'bindings' | 'env'> {
  worldRoot: string;
  /** Relative to `worldRoot`. Default: `config`. */
  configDir?: string;
  /** Default: the goal in goal.json. */
  goal?: Goal;
  scenario?: string;
  inputs?: Record<string, unknown>;
  /** Whether `inputs` are laid over those of inputs.json, key by key (the default), or replace them. */
  inputMode?: 'override' | 'replace';
}

/** Loads a world from its directory and pursues one goal in it. */
export async function runGrailWorld(options: RunGrailWorldOptions): Promise<PursuitResult> {
  const { worldRoot, configDir = 'config', goal, inputs, inputMode = 'override', ...rest } = options ?? {};
  check(isText(worldRoot), 'runGrailWorld requires a non-empty worldRoot.');
  check(isText(configDir), 'runGrailWorld requires a non-empty configDir.');
  check(inputMode === 'override' || inputMode === 'replace', 'inputMode must be "override" or "replace".');
  check(goal === undefined || goalsOf(goal).every(isText), 'goal must be a non-empty string.');
  const given = inputs === undefined ? undefined : copyArgument('inputs', inputs);

  const environment = loadEnvironment(path.resolve(worldRoot, configDir), rest);
  const kept = given && inputMode === 'replace' ? {} : environment.inputs;
  const grail = new Grail({ ...environment, ...rest, inputs: { ...kept, ...given }, baseDir: worldRoot });
  return grail.pursue(goal ?? environment.goal, rest);
}

function isText(value: unknown): boolean {
  return typeof value === 'string' && value.trim() !== '';
}

function check(holds: boolean, message: string): void {
  if (!holds) throw new GrailError('INVALID_ARGUMENT', message);
}
