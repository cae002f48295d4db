import type { AnswerStatus, EventOf, ForwardObservation, Observation, RecoveryObservation } from '@grail/model';

const RESULTS: Record<AnswerStatus, ForwardObservation['result']> = {
  succeeded: 'SUCCESS',
  failed: 'FAIL',
  'not-sent': 'FAIL',
  unknown: 'UNKNOWN',
};

export function observeCall(
  pursuitId: string,
  call: EventOf<'call.started'>,
  end: EventOf<'call.finished'>,
): Observation {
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
      result: RESULTS[end.verdict === 'failed' ? 'failed' : end.answer],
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
    result: end.verdict === 'succeeded' ? 'RECOVERED' : 'RECOVERY_FAILED',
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
