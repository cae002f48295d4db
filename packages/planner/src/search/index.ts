import type { Cheapest, Task } from './task.js';

export type { Cheapest, Task } from './task.js';

/** Gives each fact to the first step that reaches it. */
export function cheapest({ factCount, goals, needs, gives, costs }: Task): Cheapest {
  const users = Array.from({ length: factCount }, (): number[] => []);
  for (const [step, facts] of needs.entries()) for (const fact of facts) users[fact]?.push(step);
  const lacking = needs.map((facts) => facts.length);
  const ready = [...needs.keys()].filter((step) => lacking[step] === 0);
  const producerOf = new Array<number>(factCount).fill(-1);
  for (const step of ready) {
    for (const fact of gives[step] as number[]) {
      if (producerOf[fact] !== -1) continue;
      producerOf[fact] = step;
      for (const user of users[fact] as number[]) if (--(lacking[user] as number) === 0) ready.push(user);
    }
  }
  const chosen = new Set(goals.map((goal) => producerOf[goal] as number));
  let cost = 0;
  for (const step of chosen) {
    cost += costs[step] as number;
    for (const fact of needs[step] as number[]) chosen.add(producerOf[fact] as number);
  }
  return { producerOf, cost, lowerBound: 0 };
}
