import { adoptAuthority, layersOf } from '@grail/gate';
import { type Affordance, isEnded, type Registry, setOwn, type WorldAdopted } from '@grail/model';
import { digestOf } from '../digest.js';
import { type Host, presentWorld } from '../host.js';
import type { ReadOptions } from '../shell/options.js';
import type { Session } from '../shell/session.js';
import { lackedIn } from '../shell/vault.js';
import { indexRegistry } from '../state/registry-index.js';
import { affordanceOf, type PursuitState } from '../state/state.js';
import { statusOf } from '../state/status.js';

export function noticeChangedWorld({ world }: Host, state: PursuitState, { onNotice }: ReadOptions): void {
  if (!onNotice || !world || state.start.task || isEnded(statusOf(state)) || !differs(state, world.registry)) return;
  const message = "The world's files differ from the registry that this pursuit pinned, which it continues on.";
  onNotice({ type: 'world-changed', message });
}

/** Moves a pursuit to the present registry and policy. What has already happened keeps its meaning. */
export function adopt(host: Host, session: Session): void {
  const world = presentWorld(host);
  const { state } = session;
  const pinned = state.authority ?? {};
  const authority = adoptAuthority(pinned, host.authority(pinned), host.isPolicyGiven === true);
  if (digestOf(layersOf(authority)) !== digestOf(layersOf(pinned)))
    session.record({ type: 'policy.adopted', authority });
  if (state.start.task || !differs(state, world.registry)) return;
  const known = indexRegistry(state.world.registry).conditions;
  const presets = Object.entries(world.worldstate).filter(([condition]) => !known.has(condition));
  const registry = keepingHistory(state, world.registry);
  const event: WorldAdopted = {
    type: 'world.adopted',
    registry,
    worldstate: { ...state.world.worldstate, ...Object.fromEntries(presets) },
    source: digestOfRegistry(world.registry),
    lacking: lackedIn(host, registry),
  };
  session.record(event);
  session.pinVariables(indexRegistry(registry).variables);
}

function differs({ world }: PursuitState, registry: Registry): boolean {
  return (
    registry !== world.registry && digestOfRegistry(registry) !== (world.source ?? digestOfRegistry(world.registry))
  );
}

/** The order of affordances decides ties, so it counts; their keys do not. */
function digestOfRegistry(registry: Registry): string {
  return digestOf(Object.values(registry));
}

/** A finished step keeps its conditions but may gain a mended undo. A call under way keeps everything. */
function keepingHistory(state: PursuitState, present: Registry): Registry {
  const entries = new Map<string, Affordance>(indexRegistry(present).affordances);
  for (const { type, affordance: action } of state.facts) {
    const old = affordanceOf(state, action);
    const { preconditions, effects, outcomes, inputs } = old;
    const now = entries.get(action);
    if (now === undefined) entries.set(action, type === 'succeeded' ? old : { ...old, enabled: false });
    else if (type === 'succeeded') entries.set(action, { ...now, preconditions, effects, outcomes, inputs });
  }
  for (const { affordance: action, call } of state.open) if (call) entries.set(action, affordanceOf(state, action));

  const registry: Registry = {};
  // A prefix keeps keys that look like integers in order.
  for (const [action, affordance] of entries) setOwn(registry, `#${action}`, affordance);
  return registry;
}
