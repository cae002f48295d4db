import { type Affordance, type CallSubject, type Cause, namedTarget } from '@grail/model';
import { hasUndo } from '@grail/recovery';
import type { Host } from '../host.js';
import { indexRegistry } from '../state/registry-index.js';
import { affordanceOf, type PursuitState } from '../state/state.js';
import { type Call, callFor, lacksPlugin, referencesOfCall } from './call.js';
import type { Guard } from './guard.js';
import { preview } from './preview.js';
import { inputMistake } from './tests.js';
import { whyUnpinned } from './variables.js';
import { secretRequirement } from './vault.js';

export interface Screener {
  state: PursuitState;
  host: Host;
  guard: Guard;
}

/** What closes a step before its turn, and that the planner cannot see. */
export function screen(screener: Screener, action: string): Cause | undefined {
  const affordance = affordanceOf(screener.state, action);
  const subject = { invocation: '', affordance: action };
  return obstacleTo(screener, subject) ?? undoObstacle(screener, affordance, subject);
}

/** A pursuit that promises to undo must not start what it could not undo. */
export function undoObstacle(screener: Screener, affordance: Affordance, subject: CallSubject): Cause | undefined {
  if (!screener.state.start.recover || !hasUndo(affordance)) return undefined;
  const cause = obstacleTo(screener, { ...subject, undoes: subject.invocation });
  return (
    cause && {
      ...cause,
      message: `Its undo would not be ${cause.kind === 'denied' ? 'allowed' : 'possible'}. ${cause.message}`,
    }
  );
}

/** A secret that the pursuit never had, or a variable that it has no value for. */
export function missingValue({ state, host, guard }: Screener, call: Call): Cause | undefined {
  const { secrets, variables } = indexRegistry(state.world.registry);
  if (secrets.size + variables.size === 0 && !state.start.task) return undefined;
  for (const reference of referencesOfCall(call)) {
    if (reference.kind === 'secret' && state.world.lacking?.includes(secretRequirement(reference.name))) {
      return { kind: 'missing-secret', message: `The secret ${reference.name} is not set in the environment` };
    }
    if (reference.kind !== 'env' || state.env.has(reference.name)) continue;
    const denial = guard.denialOf(namedTarget('env', reference.name));
    if (denial !== undefined) return { kind: 'denied', message: denial };
    return { kind: 'missing-input', message: whyUnpinned(host, reference.name) };
  }
  return undefined;
}

function obstacleTo(screener: Screener, subject: CallSubject): Cause | undefined {
  const { state, host, guard } = screener;
  // A missing plugin is this process's lack, not the step's. It is reported if the step's turn comes.
  if (lacksPlugin(affordanceOf(state, subject.affordance), subject, host.protocols)) return undefined;
  const call = callFor(state, subject, host.protocols);
  const missing = missingValue(screener, call);
  if (missing) return missing;

  const ready = guard.concerns(call) || call.affordance.inputSchema ? preview(state, call) : undefined;
  const mistake =
    (call.isHandler ? undefined : call.binding.check?.(call.config, Object.keys(call.definition.inputs ?? {}))) ??
    (ready?.isExact ? inputMistake(host, call, ready.inputs) : undefined);
  if (mistake !== undefined) return { kind: 'invalid-call', message: mistake };
  const denial = ready && guard.judge(ready, ready.isExact ? {} : { applies: () => false }).denial;
  return denial === undefined ? undefined : { kind: 'denied', message: denial };
}
