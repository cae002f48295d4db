import {
  type AnswerStatus,
  cloneJson,
  type ForwardObservation,
  type Observation,
  type RecoveryObservation,
} from '@grail/model';
import type { Observed, PursuitState } from '../state/state.js';

const RESULTS: Record<AnswerStatus, ForwardObservation['result']> = {
  succeeded: 'SUCCESS',
  failed: 'FAIL',
  'not-sent': 'FAIL',
  unknown: 'UNKNOWN',
};

/** Shares nothing with the state, so that changing it changes no history. */
export function observationOf({ start: { pursuitId } }: PursuitState, observed: Observed): Observation {
  const { subject, call, at, end } = observed;
  if (end === undefined) return skipOf(pursuitId, observed);
  const invocation = { id: subject.invocation, affordance: subject.affordance, timestamp: timestampOf(at) };
  const timing = { durationMs: end.durationMs };
  const { error } = end;
  const response = cloneJson(end.response);
  const outputs = cloneJson(end.outputs);
  if (subject.undoes === undefined) {
    return {
      phase: 'forward',
      pursuitId,
      invocation: Object.assign(invocation, cloneJson(call?.record)),
      timing,
      response: response ?? (error === undefined ? {} : { error }),
      outputs: outputs ?? {},
      result: RESULTS[end.answer],
    };
  }
  return {
    phase: 'recovery',
    pursuitId,
    originalInvocationId: subject.undoes,
    invocation,
    timing,
    ...(response !== undefined && { response }),
    ...(outputs !== undefined && { outputs }),
    ...(error !== undefined && { error }),
    result: end.answer === 'succeeded' ? 'RECOVERED' : 'RECOVERY_FAILED',
  };
}

function skipOf(pursuitId: string, { subject, at }: Observed): RecoveryObservation {
  return {
    phase: 'recovery',
    pursuitId,
    originalInvocationId: subject.invocation,
    invocation: { affordance: subject.affordance, timestamp: timestampOf(at) },
    timing: { durationMs: 0 },
    result: 'SKIPPED',
  };
}

// Formatting a date costs more than the rest of an observation, and quick steps share their millisecond.
let last = { at: Number.NaN, timestamp: '' };

function timestampOf(at: number): string {
  if (last.at !== at) last = { at, timestamp: new Date(at).toISOString() };
  return last.timestamp;
}
