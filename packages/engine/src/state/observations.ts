import type {
  AnswerStatus,
  CallFinished,
  EventOf,
  ForwardObservation,
  Observation,
  RecoveryObservation,
} from '@grail/model';
import type { Invocation, PursuitState } from './state.js';

const RESULTS: Record<AnswerStatus, ForwardObservation['result']> = {
  succeeded: 'SUCCESS',
  failed: 'FAIL',
  'not-sent': 'FAIL',
  unknown: 'UNKNOWN',
};

type Outcome = Pick<CallFinished, 'answer' | 'durationMs' | 'response' | 'outputs' | 'error'>;

export function observeCall({ start, updatedAt }: PursuitState, subject: Invocation, end: Outcome): Observation {
  const { pursuitId } = start;
  const { call, undoes } = subject;
  const timestamp = timestampOf(call?.at ?? updatedAt);
  const invocation = { id: subject.invocation, affordance: subject.affordance, timestamp };
  const timing = { durationMs: end.durationMs };
  const { response, outputs, error } = end;
  if (undoes === undefined) {
    return {
      phase: 'forward',
      pursuitId,
      invocation: Object.assign(invocation, call?.record),
      timing,
      response: response ?? (error === undefined ? {} : { error }),
      outputs: outputs ?? {},
      result: RESULTS[end.answer],
    };
  }
  return {
    phase: 'recovery',
    pursuitId,
    originalInvocationId: undoes,
    invocation,
    timing,
    ...(response !== undefined && { response }),
    ...(outputs !== undefined && { outputs }),
    ...(error !== undefined && { error }),
    result: end.answer === 'succeeded' ? 'RECOVERED' : 'RECOVERY_FAILED',
  };
}

export function observeSkip(
  pursuitId: string,
  affordance: string,
  { undoes, at }: EventOf<'recovery.skipped'>,
): RecoveryObservation {
  return {
    phase: 'recovery',
    pursuitId,
    originalInvocationId: undoes,
    invocation: { affordance, timestamp: timestampOf(at) },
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
