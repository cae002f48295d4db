import type { Choices } from './choices.js';
import type { Fact, Step } from './graph.js';
import { Sequence } from './sequence.js';
import type { Situation } from './situation.js';

export interface Walk {
  /** It may hold steps that the goal turned out not to rest on. */
  sequence: Sequence;
  /** The steps that were passed over for lack of an output. */
  starved: Map<Step, Fact>;
}

interface Frame {
  fact: Fact;
  candidates: Step[];
  candidate: number;
  need: number;
}

const OPEN = -1;

/** Orders steps depth-first from the goal. A first choice always works, unless an output leads back to its taker. */
export function walk(situation: Situation, goal: Fact, choices: Choices): Walk {
  const sequence = new Sequence(situation);
  const starved = new Map<Step, Fact>();
  // OPEN, or the length of the sequence when the fact was given up: it is worth seeking again only after progress.
  const marks = new Map<Fact, number>();
  const stack: Frame[] = [];
  let expected: Set<Step> | undefined;
  const expect = (): Set<Step> => (expected ??= choices.expected(goal));
  const seek = (fact: Fact): void => {
    marks.set(fact, OPEN);
    const candidates = fact.output ? choices.givers(fact, expect) : choices.producers(fact);
    stack.push({ fact, candidates, candidate: 0, need: 0 });
  };

  if (!sequence.meets(goal)) seek(goal);
  for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
    const step = frame.candidates[frame.candidate];
    const need = step?.needs[frame.need];
    if (!step || sequence.meets(frame.fact)) {
      marks.set(frame.fact, sequence.placed.size);
      stack.pop();
    } else if (situation.finished.has(step)) sequence.addFinished(step);
    else if (!need) sequence.addPlanned(step);
    else if (sequence.meets(need)) frame.need++;
    else if (marks.get(need) !== OPEN && marks.get(need) !== sequence.placed.size) seek(need);
    else {
      if (need.output) starved.set(step, need);
      frame.candidate++;
      frame.need = 0;
    }
  }
  return { sequence, starved };
}
