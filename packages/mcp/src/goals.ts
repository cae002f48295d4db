import { type Affordance, producersIn, type Registry, referencesIn } from '@grail/model';

// Each entry walks the world below it, and an agent's context is small.
const MOST_GOALS = 100;

export interface GoalEntry {
  goal: string;
  /** What the steps that produce it say of themselves. */
  descriptions: string[];
  /** The inputs that some route to it reads. */
  inputs: string[];
}

/** A condition, with what its producers read and need. */
interface Node {
  producers: Affordance[];
  inputs: string[];
  below: Node[];
  lastWalk?: object;
}

/** Indexes the registry at the first question. */
export function goalLister(registry: Registry): (containing?: string) => { goals: GoalEntry[]; more: number } {
  let nodes: Map<string, Node> | undefined;
  return (containing = '') => {
    nodes ??= nodesOf(registry);
    const wanted = containing.toLowerCase();
    const found = [...nodes].filter(([goal]) => goal.toLowerCase().includes(wanted));
    const goals = found.slice(0, MOST_GOALS).map(([goal, node]) => ({
      goal,
      descriptions: node.producers.flatMap(({ description }) => description ?? []),
      inputs: inputsBelow(node),
    }));
    return { goals, more: found.length - goals.length };
  };
}

function nodesOf(registry: Registry): Map<string, Node> {
  const nodes = new Map<string, Node>();
  for (const [condition, producers] of producersIn(Object.values(registry))) {
    const references = producers.flatMap(({ inputs, undo }) => [inputs, undo?.inputs]).flatMap(referencesIn);
    const inputs = references.flatMap((reference) => (reference.kind === 'input' ? reference.key : []));
    nodes.set(condition, { producers, inputs, below: [], lastWalk: undefined });
  }
  for (const node of nodes.values()) {
    node.below = node.producers.flatMap(({ preconditions = [] }) =>
      preconditions.flatMap((name) => nodes.get(name) ?? []),
    );
  }
  return nodes;
}

function inputsBelow(goal: Node): string[] {
  const inputs = new Set<string>();
  const walk = [goal];
  goal.lastWalk = walk;
  for (const node of walk) {
    for (const input of node.inputs) inputs.add(input);
    for (const next of node.below) {
      if (next.lastWalk !== walk) walk.push(next);
      next.lastWalk = walk;
    }
  }
  return [...inputs];
}
