import { type Affordance, activeBinding, type CallSubject, type Cause, referencesIn } from '@grail/model';
import { hasUndo } from '@grail/recovery';
import { indexRegistry } from '../state/registry-index.js';
import type { PursuitState } from '../state/state.js';
import { callFor } from './call.js';
import type { Guard } from './guard.js';
import { preview } from './preview.js';
import type { Protocols } from './protocols.js';
import { secretRequirement } from './vault.js';

export interface Screener {
  state: PursuitState;
  protocols: Protocols;
  guard: Guard;
}

/** What closes a step before its turn, and that the planner cannot see. */
export function screen(screener: Screener, affordance: Affordance): Cause | undefined {
  const { state, protocols } = screener;
  const config = activeBinding(affordance);
  // A missing plugin is this process's lack, not the step's. It is reported if the step's turn comes.
  if (config && !protocols.knows(config)) return undefined;
  const subject = { invocation: '', affordance: affordance.action };
  return (
    protocols.findMistake(affordance) ??
    missingSecret(state, affordance) ??
    denialOf(screener, subject) ??
    undoDenial(screener, affordance, subject)
  );
}

/** A pursuit that promises to undo must not start what it may not undo. */
export function undoDenial(screener: Screener, affordance: Affordance, subject: CallSubject): Cause | undefined {
  if (!screener.state.start.recover || !hasUndo(affordance)) return undefined;
  const cause = denialOf(screener, { ...subject, undoes: subject.invocation });
  return cause && { ...cause, message: `Its undo would not be allowed. ${cause.message}` };
}

function denialOf({ state, protocols, guard }: Screener, subject: CallSubject): Cause | undefined {
  const call = callFor(state, subject, protocols);
  const ready = guard.concerns(call) ? preview(state, call) : undefined;
  const message = ready && guard.judge(ready, ready.isExact ? {} : { applies: () => false }).denial;
  return message === undefined ? undefined : { kind: 'denied', message };
}

function missingSecret({ world }: PursuitState, { inputs }: Affordance): Cause | undefined {
  if (world.lacking === undefined || indexRegistry(world.registry).secrets.size === 0) return undefined;
  for (const reference of referencesIn(inputs)) {
    if (reference.kind === 'secret' && world.lacking.includes(secretRequirement(reference.name))) {
      return { kind: 'missing-secret', message: `The secret ${reference.name} is not set in the environment` };
    }
  }
  return undefined;
}
