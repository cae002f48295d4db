import type { EventOf, PursuitEvent } from '@grail/model';
import { finishCall, skipUndo, startCall } from './fold-calls.js';
import { endStep } from './fold-steps.js';
import { indexRegistry } from './registry-index.js';
import type { PursuitState } from './state.js';

export function initialState(start: EventOf<'pursuit.started'>): PursuitState {
  const { affordances, conditions } = indexRegistry(start.registry);
  const isTrue = (condition: string): boolean => start.worldstate[condition] === true && conditions.has(condition);
  return {
    start,
    updatedAt: start.at,
    affordances,
    holds: new Set(Object.keys(start.worldstate).filter(isTrue)),
    links: new Map(),
    facts: [],
    steps: new Map(),
    invocations: new Map(),
    open: new Set(),
    completed: [],
    observations: [],
  };
}

/** Adds one event. It reads no clock and does no I/O; it works in place so that a step costs the same at any length. */
export function fold(state: PursuitState, event: PursuitEvent): void {
  state.updatedAt = event.at;
  switch (event.type) {
    case 'pursuit.started':
      break;
    case 'route.chosen':
      for (const link of event.links) state.links.set(link.affordance, link);
      break;
    case 'route.closed':
      endStep(state, { type: 'closed', affordance: event.affordance, cause: event.cause });
      break;
    case 'step.assumed':
      endStep(state, { type: 'succeeded', affordance: event.affordance, outputs: {} });
      break;
    case 'call.started':
      startCall(state, event);
      break;
    case 'call.finished':
      finishCall(state, event);
      break;
    case 'pursuit.ended':
      state.end = event;
      break;
    case 'recovery.started':
      state.recovery = { queue: event.invocations, visited: 0 };
      break;
    case 'recovery.skipped':
      skipUndo(state, event);
      break;
    case 'recovery.completed':
      if (state.recovery) state.recovery.elapsedMs = event.elapsedMs;
      break;
    default:
      event satisfies never;
  }
}
