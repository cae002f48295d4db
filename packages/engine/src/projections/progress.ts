import type { Observation, ProgressEvent, PursuitEvent } from '@grail/model';
import type { PursuitState } from '../state/state.js';
import { recoveryCountsOf } from './result.js';

/** The milestones in an event, which has just been folded into `state`. */
export function progressOf(state: PursuitState, event: PursuitEvent): ProgressEvent[] {
  const { goal, pursuitId } = state.start;
  switch (event.type) {
    case 'pursuit.started':
      return [{ type: 'pursuit.started', goal }];
    case 'route.chosen':
      return event.links.flatMap(({ affordance: nextAffordance, condition, neededBy }) =>
        neededBy === null ? [] : { type: 'affordance.blocked', goal, affordance: neededBy, condition, nextAffordance },
      );
    case 'call.started': {
      const { affordance, invocation: invocationId, undoes: originalInvocationId } = event;
      return originalInvocationId === undefined
        ? [{ type: 'capability.started', goal, affordance }]
        : [{ type: 'recovery.invocation.started', pursuitId, invocationId, originalInvocationId, affordance }];
    }
    case 'call.finished':
    case 'recovery.skipped':
      return state.observations.slice(-1).map((observation) => completionOf(observation, goal));
    case 'pursuit.ended':
      return event.status === 'reached'
        ? [{ type: 'pursuit.completed', goal, reached: true, durationMs: event.elapsedMs }]
        : [{ type: 'pursuit.unresolvable', goal, durationMs: event.elapsedMs }];
    case 'recovery.started':
      return [{ type: 'recovery.started', pursuitId, total: event.invocations.length }];
    case 'recovery.completed':
      return [{ type: 'recovery.completed', pursuitId, ...recoveryCountsOf(state) }];
    default:
      return [];
  }
}

function completionOf(observation: Observation, goal: string): ProgressEvent {
  const { id, affordance } = observation.invocation;
  const { durationMs } = observation.timing;
  if (observation.phase === 'forward') {
    return { type: 'capability.completed', goal, affordance, result: observation.result, durationMs };
  }
  return {
    type: 'recovery.invocation.completed',
    pursuitId: observation.pursuitId,
    ...(id !== undefined && { invocationId: id }),
    originalInvocationId: observation.originalInvocationId,
    affordance,
    status: observation.result,
    durationMs,
  };
}
