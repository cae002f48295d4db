import * as engine from '@grail/engine';
import { createMemoryStore } from '@grail/journal';
import { createHost } from '../../packages/runtime/src/host.js';
import { registryOf } from './worlds.js';

/** A binding whose calls are answered by the test: `answer` gets the step's name, its inputs and the call's context. */
export function scriptedBinding(answer: (name: string, inputs: object, context: object) => unknown) {
  const call = (name: string, inputs: object, scope: object) => ({
    summary: name,
    record: { inputs },
    send: async (context: { signal: AbortSignal }) => {
      const reply = (await answer(name, inputs, { ...scope, signal: context.signal })) ?? {};
      const { status = 'succeeded', error, repeat, retryAfterMs, ...result } = reply;
      return { status, error, repeat, retryAfterMs, response: { result }, sources: { result } };
    },
  });
  return {
    protocol: 'scripted',
    schema: { type: 'object' },
    sources: ['result'],
    prepare: (config, inputs, scope) => call(config.name, inputs, scope),
    prepareRecover: (config, scope) => call(config.recover, {}, scope),
  };
}

/** A registry of scripted steps. `gives` lists a step's outputs, and `recover` names its handler. */
export function scriptedRegistry(affordances: Record<string, object>) {
  const bound = Object.entries(affordances).map(([name, { gives = [], recover, ...fields }]) => {
    const outputs = Object.fromEntries(gives.map((output) => [output, { from: 'result', path: output }]));
    return [name, { binding: { protocol: 'scripted', name, outputs, ...(recover && { recover }) }, ...fields }];
  });
  return registryOf(Object.fromEntries(bound));
}

export function scriptedWorld(affordances, answer = () => ({}), options = {}) {
  const store = createMemoryStore();
  const calls: string[] = [];
  const binding = scriptedBinding((name, inputs, context) => {
    calls.push(name);
    return answer(name, inputs, context);
  });
  const host = createHost({ journal: store, bindings: [binding], ...options });
  const request = { goal: 'done', registry: scriptedRegistry(affordances), worldstate: {}, inputs: {}, recover: false };
  const pursue = (overrides = {}, listeners = {}) => engine.pursue(host, { ...request, ...overrides }, listeners);
  return { calls, host, store, pursue };
}
