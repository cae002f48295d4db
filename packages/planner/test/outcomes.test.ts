import type { Affordance } from '@grail/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRouter, plan } from '../src/index.js';
import { step, world } from './worlds.js';

const outcome = (effects: string, fallback = false) => ({ when: {}, effects: effects.split(' '), fallback });
const check = (action: string, needs: string, ...outcomes: object[]) =>
  step(action, needs, '', { readOnly: true, outcomes });
const orderOf = (steps: Affordance[]) => plan({ registry: world(steps), goal: 'G' }).steps.map((s) => s.affordance);

test('a charge neither runs ahead of its check nor beside it', () => {
  const steps = [
    step('ship', 'paid clear', 'G'),
    step('charge', '', 'paid'),
    step('load', '', 'order', { readOnly: true }),
    check('screen', 'order', outcome('fraud'), outcome('clear')),
  ];
  expect(plan({ registry: world(steps), goal: 'G' }).steps).toMatchObject([
    { affordance: 'load', wave: 1, conditional: false },
    { affordance: 'screen', wave: 2, conditional: false, outcome: 1 },
    { affordance: 'charge', wave: 3, conditional: true },
    { affordance: 'ship', wave: 4, conditional: true },
  ]);
  const router = createRouter({ registry: world(steps), goal: 'G' });
  expect(router.next(new Set(['load']))).toBeUndefined();
  router.succeeded('load', { outputs: [] });
  expect(router.next(new Set(['screen']))).toBeUndefined();
});

test.each([
  [false, undefined],
  [true, 'second'],
])('with fallback %s, a no is followed by %s', (fallback, next) => {
  const steps = [check('first', '', outcome('G', fallback), outcome('no')), step('second', '', 'G')];
  const router = createRouter({ registry: world(steps), goal: 'G' });
  router.succeeded('first', { outputs: [], outcome: 1 });
  expect(router.next()?.affordance).toBe(next);
  expect(router.blockers()).toMatchObject(fallback ? [] : [{ kind: 'ruled-out', affordance: 'first' }]);
});

test('no plan counts on two outcomes of one step', () => {
  const steps = [step('both', 'yes no', 'G'), check('ask', '', outcome('yes'), outcome('no'))];
  expect(plan({ registry: world(steps), goal: 'G' }).blockers).toMatchObject([
    { kind: 'ruled-out', affordance: 'ask' },
  ]);
  expect(orderOf([...steps, step('dear', '', 'G', { cost: 9 })])).toEqual(['dear']);
});

test('a second opinion may follow the very condition that it could confirm', () => {
  const screen = check('screen', '', outcome('flagged'));
  const review = (needs: string) => check('review', needs, outcome('flagged'), outcome('G'));
  expect(orderOf([screen, review('flagged')])).toEqual(['screen', 'review']);
  expect(orderOf([screen, step('file', 'flagged', 'filed'), review('filed')])).toEqual(['screen', 'file', 'review']);
});

const conditions = (minLength: number) => fc.shuffledSubarray([...'GABCD'], { minLength, maxLength: 2 });
const outcomes = fc.array(fc.record({ effects: conditions(1), fallback: fc.boolean() }), { maxLength: 2 });
const worlds = fc
  .array(fc.tuple(conditions(0), conditions(0), outcomes, fc.nat(3)), { minLength: 2, maxLength: 6 })
  .map((all) =>
    all.map(([needs, effects, outcomes, cost], i) =>
      step(`s${i}`, needs.join(' '), effects.join(' '), { outcomes, cost }),
    ),
  );

const effectsOf = (each: Affordance, index = -1) => [...each.effects, ...(each.outcomes[index]?.effects ?? [])];
const refusedBy = (each: Affordance, index = -1) =>
  each.outcomes
    .flatMap(({ effects, fallback }) => (fallback ? [] : effects))
    .filter((name) => !effectsOf(each, index).includes(name));

/** Tries every order of steps with every outcome that takes back nothing but the step's own preconditions. */
function bruteForce(steps: Affordance[], holds: string[] = [], refused: string[] = []): number {
  if (holds.includes('G')) return 0;
  const costs = steps.flatMap((each) =>
    [-1, ...each.outcomes.keys()].map((index) => {
      const gained = effectsOf(each, index).filter((name) => !holds.includes(name) && !refused.includes(name));
      if (gained.length === 0 || !each.preconditions.every((need) => holds.includes(need))) return Infinity;
      if (refusedBy(each, index).some((name) => holds.includes(name) && !each.preconditions.includes(name)))
        return Infinity;
      const others = steps.filter((other) => other !== each);
      return each.cost + bruteForce(others, [...holds, ...gained], [...refused, ...refusedBy(each, index)]);
    }),
  );
  return Math.min(...costs);
}

test('a plan works if its steps have the outcomes that it counts on, and its bound holds', () => {
  const property = fc.property(worlds, (steps) => {
    const registry = world(steps);
    const found = plan({ registry, goal: 'G' });
    if (!found.reachable) return void expect(bruteForce(steps)).toBe(Infinity);
    const holds = new Set();
    for (const { affordance, outcome } of found.steps) {
      expect(registry[affordance].preconditions.filter((need) => !holds.has(need))).toEqual([]);
      for (const effect of effectsOf(registry[affordance], outcome)) holds.add(effect);
    }
    expect(holds).toContain('G');
    expect(found.lowerBound).toBeLessThanOrEqual(bruteForce(steps));
  });
  fc.assert(property, { seed: 3, numRuns: 4000 });
}, 30_000);

test('whatever the outcomes, no step runs unready or for a condition that was refused', () => {
  const answers = fc.array(fc.integer({ min: -1, max: 1 }), { minLength: 6, maxLength: 6 });
  const property = fc.property(worlds, answers, (steps, luck) => {
    const registry = world(steps);
    const router = createRouter({ registry, goal: 'G' });
    const [holds, refused] = [[], []];
    for (let next = router.next(); next; next = router.next()) {
      const each = registry[next.affordance];
      const answer = luck.pop();
      expect(each.preconditions.filter((need) => !holds.includes(need))).toEqual([]);
      expect([...holds, ...refused]).not.toContain(next.condition);
      router.succeeded(each.action, { outputs: [], outcome: each.outcomes[answer] && answer });
      holds.push(...effectsOf(each, answer));
      refused.push(...refusedBy(each, answer));
    }
    expect(router.blockers().length === 0).toBe(holds.includes('G'));
  });
  fc.assert(property, { seed: 3, numRuns: 4000 });
}, 30_000);
