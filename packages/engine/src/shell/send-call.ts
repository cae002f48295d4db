import { type CallFinished, LIMITS, messageOf } from '@grail/model';
import { verdictFor } from '../decide/verdict.js';
import type { Call } from './prepare-call.js';
import { type Reading, readAnswer } from './read-answer.js';

/** Sends a call whose intent is durable. It never rejects: whatever goes wrong is an outcome. */
export async function sendCall(call: Call): Promise<CallFinished> {
  const maxOutputBytes = call.config.maxOutputBytes ?? LIMITS.outputBytes;
  const began = performance.now();
  let reading: Reading;
  try {
    reading = readAnswer(await call.prepared.send({ signal: new AbortController().signal, maxOutputBytes }), call);
  } catch (error) {
    reading = { answer: 'unknown', error: messageOf(error) };
  }
  return {
    type: 'call.finished',
    invocation: call.subject.invocation,
    verdict: verdictFor(reading.answer, call),
    durationMs: performance.now() - began,
    ...reading,
  };
}
