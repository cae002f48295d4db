import { GrailError } from '@grail/model';
import type { PursuitState } from '../state/state.js';
import { type Call, referencesOfCall } from './call.js';
import type { Session } from './session.js';
import { secretRequirement } from './vault.js';

/** Stops a process that lacks something that the pursuit started with, before that can close a route. */
export function checkShell({ state, protocols, vault, isResumed }: Session, call: Call): void {
  if (!isResumed && !state.start.task) return;
  const secrets = referencesOfCall(call).flatMap((reference) =>
    reference.kind === 'secret' && vault.secret(reference.name) === undefined ? secretRequirement(reference.name) : [],
  );
  const files = call.isBound && !state.start.task ? protocols.lackedFor(call.config) : [];
  const lacking = [...new Set([...secrets, ...files])].filter((lacked) => !state.world.lacking?.includes(lacked));
  if (lacking.length > 0) throw lackingError(state, call, `needs ${lacking.join(' and ')}, which this process lacks`);
}

export function lackingError({ start }: PursuitState, { subject }: Call, problem: string): GrailError {
  const remedy = `Nothing is lost: resume pursuit ${start.pursuitId} where that is at hand.`;
  return new GrailError('LACKING', `Step "${subject.affordance}" ${problem}. ${remedy}`);
}
