import type { CallContext, CallScope } from '@grail/model';

/** A capability's second argument, and a recover handler's only one. */
export interface NodeContext {
  pursuitId: string;
  invocationId: string;
  /** Aborts on a timeout, or when the call is cut off. */
  readonly signal: AbortSignal;
}

/** `signal` is inherited, so that the ids can be logged or sent on as plain JSON. */
export class CapabilityContext implements NodeContext {
  pursuitId: string;
  invocationId: string;
  readonly #call: CallContext;

  constructor({ pursuitId, invocationId }: CallScope, call: CallContext) {
    this.pursuitId = pursuitId;
    this.invocationId = invocationId;
    this.#call = call;
  }

  get signal(): AbortSignal {
    return this.#call.signal;
  }
}
