import * as engine from '@grail/engine';
import { type Goal, GrailError, type JsonObject, type PursuitResult, type Registry, type Worldstate } from '@grail/model';
import { copyArgument } from './arguments.js';
import { attachTrace, type PursuitTrace } from './pursuit-trace.js';
import { Pursuits, type PursuitsOptions } from './pursuits.js';

export interface GrailOptions extends PursuitsOptions {
  registry: Registry;
  worldstate: Worldstate;
  inputs?: Record<string, unknown>;
  /** Undo finished steps when the goal is out of reach. */
  recover?: boolean;
}

export interface PursueOptions extends Omit<engine.PursueOptions, 'onTrace'> {
  /** Names the pursuit. If it exists, it is continued or reported, and no second one starts. */
  id?: string;
  /** Replaces the world's inputs for this pursuit. */
  inputs?: Record<string, unknown>;
  pursuitTrace?: Pick<PursuitTrace, 'attach'>;
  recover?: boolean;
}

/** A world in which goals can be pursued. Its pursuits are independent, even when they overlap. */
export class Grail extends Pursuits {
  readonly #inputs: JsonObject;
  readonly #recover: boolean;

  constructor(options: GrailOptions) {
    if (!options?.registry) throw new GrailError('INVALID_ARGUMENT', 'Grail requires a registry.');
    if (!options.worldstate) throw new GrailError('INVALID_ARGUMENT', 'Grail requires worldstate.');
    super(options);
    this.#inputs = copyArgument('inputs', options.inputs ?? {}) as JsonObject;
    this.#recover = options.recover === true;
    this.writeObservations([]);
  }

  /** Resolves whether or not the goal is reached; see the result's `status`. */
  async pursue(goal: Goal, options: PursueOptions = {}): Promise<PursuitResult> {
    const goals = [goal].flat();
    if (goals.length === 0 || !goals.every((each) => each && typeof each === 'string')) throw new GrailError('INVALID_ARGUMENT', 'Grail.pursue requires a goal.');
    const { id, pursuitTrace, recover = this.#recover } = options;
    const inputs = options.inputs ? (copyArgument('inputs', options.inputs) as JsonObject) : this.#inputs;
    const request = { id, goal: typeof goal === 'string' ? goal : goals, ...engine.presentWorld(this.host), inputs, recover: recover === true };
    const trace = pursuitTrace && attachTrace(pursuitTrace);
    try {
      this.writeObservations([]);
      const result = await engine.pursue(this.host, request, { ...options, onTrace: trace?.onTrace });
      this.writeObservations(result.observations);
      return result;
    } finally {
      trace?.detach?.();
    }
  }
}
