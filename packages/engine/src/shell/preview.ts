import { UNKNOWN_VALUE } from '@grail/gate';
import { resolveInputs } from '@grail/model';
import type { PursuitState } from '../state/state.js';
import { type Call, prepare, type ReadyCall } from './call.js';
import { recordedValue } from './values.js';

export interface Preview extends ReadyCall {
  /** No input waits for another step. */
  isExact: boolean;
}

/** The call as far as it is known before its turn; undefined where it cannot be built from that. */
export function preview(state: PursuitState, call: Call): Preview | undefined {
  let isExact = true;
  const inputs = resolveInputs(call.definition.inputs, (reference) => {
    const value = reference.kind === 'secret' ? undefined : recordedValue(state, call.subject, reference);
    isExact &&= value !== undefined;
    return value === undefined ? UNKNOWN_VALUE : value;
  });
  try {
    return { ...prepare(call, inputs), isExact };
  } catch {
    return undefined;
  }
}
