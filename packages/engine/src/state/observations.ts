import type {
  AnswerStatus,
  CallFinished,
  EventOf,
  ForwardObservation,
  Observation,
  RecoveryObservation,
} from '@grail/model';

const RESULTS: Record<AnswerStatus, ForwardObservation['result']> = {
  succeeded: 'SUCCESS',
  failed: 'FAIL',
  'not-sent': 'FAIL',
  unknown: 'UNKNOWN',
};

type Outcome = Pick<CallFinished, 'answer' | 'durationMs' | 'response' | 'outputs' | 'error'>;

export function observeCall(pursuitId: string, call: EventOf<'call.started'>, end: Outcome): Observation {
  const invocation = { id: call.invocation, affordance: call.affordance, timestamp: timestampOf(call.at) };
  const timing = { durationMs: end.durationMs };
  const { response, outputs, error } = end;
  if (call.undoes === undefined) {
    return {
      phase: 'forward',
      pursuitId,
      invocation: { ...invocation, ...call.record },
      timing,
      response: response ?? (error === undefined ? {} : { error }),
      outputs: outputs ?? {},
      result: RESULTS[end.answer],
    };
  }
  return {
    phase: 'recovery',
    pursuitId,
    originalInvocationId: call.undoes,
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

export function timestampOf(at: number): string {
  return new Date(at).toISOString();
}
