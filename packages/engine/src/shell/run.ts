import { randomUUID } from 'node:crypto';
import { activeBinding, type CallSubject, cloneJson, messageOf, type PreparedCall } from '@grail/model';
import { decide } from '../decide/decide.js';
import type { Move } from '../decide/moves.js';
import { Navigator } from '../decide/navigator.js';
import { affordanceOf } from '../state/state.js';
import { type Call, prepareCall } from './prepare-call.js';
import type { Protocols } from './protocols.js';
import type { Recorder } from './recorder.js';
import { sendCall } from './send-call.js';

export interface Surroundings {
  protocols: Protocols;
  baseDir: string;
}

/** The loop: decide, record, flush, call; until the pursuit ends or must wait. */
export async function run(recorder: Recorder, surroundings: Surroundings): Promise<void> {
  const { protocols } = surroundings;
  const navigator = new Navigator(({ start }) => ({
    registry: protocols.plannable(start.registry),
    screen: (affordance) => protocols.findMistake(affordance),
  }));
  try {
    while (!recorder.listenerFailure) {
      const move = decide(recorder.state, navigator);
      if (move === undefined) break;
      const call = perform(move, recorder, surroundings);
      if (call === undefined) continue;
      await recorder.flush();
      recorder.record(await sendCall(call));
    }
  } finally {
    await recorder.flush();
  }
  if (recorder.listenerFailure) throw recorder.listenerFailure.error;
}

function perform(move: Move, recorder: Recorder, surroundings: Surroundings): Call | undefined {
  const { elapsedMs } = recorder;
  if (move.type === 'call') return begin({ invocation: randomUUID(), ...move.subject }, recorder, surroundings);
  if (move.type === 'record') recorder.record(move.event);
  else if (move.type === 'end') recorder.record({ type: 'pursuit.ended', ...move.ending, elapsedMs });
  else recorder.record({ type: 'recovery.completed', elapsedMs });
  return undefined;
}

function begin(subject: CallSubject, recorder: Recorder, { protocols, baseDir }: Surroundings): Call | undefined {
  const affordance = affordanceOf(recorder.state, subject.affordance);
  const config = activeBinding(affordance) ?? {};
  const binding = protocols.bindingFor(config);
  let prepared: PreparedCall;
  try {
    prepared = prepareCall(recorder.state, subject, { binding, config, baseDir });
  } catch (error) {
    const message = messageOf(error);
    if (subject.undoes === undefined) {
      recorder.record({
        type: 'route.closed',
        affordance: affordance.action,
        cause: { kind: 'invalid-call', message },
      });
      return undefined;
    }
    prepared = { summary: '', record: {}, send: async () => ({ status: 'not-sent', error: message }) };
  }
  recorder.record({ type: 'call.started', ...subject, summary: prepared.summary, record: cloneJson(prepared.record) });
  const harmless = subject.undoes !== undefined || protocols.isReadOnly(affordance);
  return { subject, binding, config, prepared, harmless };
}
