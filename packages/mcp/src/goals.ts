import { type Affordance, type Registry, referencesIn } from '@grail/model';

// Each entry walks the world below it, and an agent's context is small.
const MOST_GOALS = 100;

export interface GoalEntry {
  goal: string;
  /** What the steps that produce it say of themselves. */
  descriptions: string[];
  /** The inputs that some route to it reads. */
  inputs: string[];
}

export function listGoals(registry: Registry, containing = ''): { goals: GoalEntry[]; more: number } {
  const producers = new Map<string, Affordance[]>();
  for (const step of Object.values(registry)) {
    const { enabled, effects = [], outcomes = [] } = step;
    if (enabled === false) continue;
    for (const effect of new Set([...effects, ...outcomes.flatMap((outcome) => outcome.effects)])) {
      if (!producers.get(effect)?.push(step)) producers.set(effect, [step]);
    }
  }
  const names = [...producers.keys()].filter((goal) => goal.toLowerCase().includes(containing.toLowerCase()));
  const goals = names.slice(0, MOST_GOALS).map((goal) => ({
    goal,
    descriptions: producers.get(goal)?.flatMap(({ description }) => description ?? []) ?? [],
    inputs: inputsBelow(goal, producers),
  }));
  return { goals, more: names.length - goals.length };
}

function inputsBelow(goal: string, producers: ReadonlyMap<string, Affordance[]>): string[] {
  const conditions = new Set([goal]);
  const inputs = new Set<string>();
  for (const condition of conditions) {
    for (const step of producers.get(condition) ?? []) {
      for (const needed of step.preconditions ?? []) conditions.add(needed);
      const references = [step.inputs, step.undo?.inputs].flatMap(referencesIn);
      for (const reference of references) if (reference.kind === 'input') inputs.add(reference.key);
    }
  }
  return [...inputs];
}
