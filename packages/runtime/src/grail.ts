import path from 'node:path';
import { Engine } from '@grail/engine';
import { createMemoryStore } from '@grail/journal';
import {
  GrailError,
  type JsonObject,
  type ProgressEvent,
  type PursuitResult,
  type Registry,
  type Worldstate,
} from '@grail/model';
import { copyArgument } from './arguments.js';
import { withBuiltIns } from './bindings.js';
import { writeJsonFileSync } from './json-file.js';
import { attachTrace, type PursuitTrace } from './pursuit-trace.js';

export interface GrailOptions {
  registry: Registry;
  worldstate: Worldstate;
  inputs?: Record<string, unknown>;
  /** The root that bindings' paths start from. Default: the current directory. */
  baseDir?: string;
  /** A file that receives the observations whenever a pursuit ends or pauses. */
  observationPath?: string;
  /** Undo finished steps when the goal is out of reach. */
  recover?: boolean;
}

export interface PursueOptions {
  onProgress?: (event: ProgressEvent) => void;
  pursuitTrace?: Pick<PursuitTrace, 'attach'>;
  recover?: boolean;
}

/** A world in which goals can be pursued. Its pursuits are independent, even when they overlap. */
export class Grail {
  readonly #world: { registry: Registry; worldstate: Worldstate; inputs: JsonObject };
  readonly #engine: Engine;
  readonly #observationPath: string | undefined;
  readonly #recover: boolean;

  constructor(options: GrailOptions) {
    const {
      registry,
      worldstate,
      inputs,
      baseDir = '.',
      observationPath,
      recover,
    }: Partial<GrailOptions> = options ?? {};
    if (!registry) throw new GrailError('INVALID_ARGUMENT', 'Grail requires a registry.');
    if (!worldstate) throw new GrailError('INVALID_ARGUMENT', 'Grail requires worldstate.');
    this.#world = {
      registry: copyArgument('registry', registry),
      worldstate: copyArgument('worldstate', worldstate),
      inputs: copyArgument('inputs', inputs ?? {}) as JsonObject,
    };
    this.#engine = new Engine({ store: createMemoryStore(), bindings: withBuiltIns(), baseDir: path.resolve(baseDir) });
    this.#observationPath = observationPath && path.resolve(observationPath);
    this.#recover = recover === true;
    this.#writeObservations([]);
  }

  /** Resolves whether or not the goal is reached; see the result's `status`. */
  async pursue(goal: string, options: PursueOptions = {}): Promise<PursuitResult> {
    if (!goal) throw new GrailError('INVALID_ARGUMENT', 'Grail.pursue requires a goal.');
    const { onProgress, pursuitTrace, recover = this.#recover } = options;
    const trace = pursuitTrace && attachTrace(pursuitTrace);
    try {
      this.#writeObservations([]);
      const request = { goal, ...this.#world, recover: recover === true };
      const result = await this.#engine.pursue(request, { onProgress, onTrace: trace?.onTrace });
      this.#writeObservations(result.observations);
      return result;
    } finally {
      trace?.detach?.();
    }
  }

  #writeObservations(observations: PursuitResult['observations']): void {
    if (this.#observationPath) writeJsonFileSync(this.#observationPath, observations);
  }
}
