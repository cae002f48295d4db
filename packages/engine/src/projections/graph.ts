import { type Affordance, goalsOf } from '@grail/model';
import type { Invocation, PursuitState } from '../state/state.js';

export type StepState =
  'idle' | 'planned' | 'running' | 'waiting' | 'in_doubt' | 'succeeded' | 'failed' | 'closed' | 'undone';

/** Steps and the conditions between them, ready to be drawn. */
export interface WorldGraph {
  steps: { action: string; state: StepState; preconditions: string[]; effects: string[]; outcomes: string[][] }[];
  conditions: { name: string; holds: boolean; isGoal: boolean }[];
}

/** With `only`, just those steps are drawn, as planned ones. */
export function graphOf(state: PursuitState, only?: readonly string[]): WorldGraph {
  const open = new Map([...state.open].map((invocation) => [invocation.affordance, openState(invocation)]));
  const undone = new Set(
    state.completed.filter((each) => each.undone === 'RECOVERED').map(({ affordance }) => affordance),
  );
  const stateOf = ({ action, enabled }: Affordance): StepState => {
    const fact = state.steps.get(action);
    if (fact?.type === 'succeeded') return open.get(action) ?? (undone.has(action) ? 'undone' : 'succeeded');
    if (fact) return fact.cause.kind === 'failed' ? 'failed' : 'closed';
    return open.get(action) ?? (only ? 'planned' : enabled === false ? 'closed' : 'idle');
  };
  const drawn = only?.flatMap((action) => state.affordances.get(action) ?? []) ?? [...state.affordances.values()];
  const steps = drawn.map((affordance) => ({
    action: affordance.action,
    state: stateOf(affordance),
    preconditions: [...(affordance.preconditions ?? [])],
    effects: [...(affordance.effects ?? [])],
    outcomes: affordance.outcomes?.map(({ effects }) => [...effects]) ?? [],
  }));
  const goals = new Set(state.start.task ? [] : goalsOf(state.start.goal));
  const names = new Set([
    ...steps.flatMap((step) => [...step.preconditions, ...step.effects, ...step.outcomes.flat()]),
    ...goals,
  ]);
  return {
    steps,
    conditions: [...names].map((name) => ({ name, holds: state.holds.has(name), isGoal: goals.has(name) })),
  };
}

function openState({ status }: Invocation): StepState {
  if (status === 'in_doubt') return status;
  return status === 'sent' || status === 'retry' ? 'running' : 'waiting';
}
