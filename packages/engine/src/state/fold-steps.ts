import { affordanceOf, type PursuitState, type StepFact } from './state.js';

export function endStep(state: PursuitState, fact: StepFact): void {
  state.facts.push(fact);
  state.steps.set(fact.affordance, fact);
  if (fact.type === 'closed') return;
  for (const effect of affordanceOf(state, fact.affordance).effects ?? []) state.holds.add(effect);
}
