import { type AnswerStatus, isObject } from '@grail/model';

/** A `recover` handler has undone its step only if it says so: a call that merely went through is not enough. */
export function judgeHandler(status: AnswerStatus, payload: unknown): AnswerStatus {
  const confirmed = isObject(payload) && payload.result === 'SUCCESS';
  return status === 'succeeded' && !confirmed ? 'failed' : status;
}
