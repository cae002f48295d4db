import { type Affordance, declaredOutputs } from '@grail/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRouter, plan, type Router } from '../src/index.js';
import { failed, step, world } from './worlds.js';

const options = { seed: 7, numRuns: 3000 };
const conditions = (minLength: number) => fc.shuffledSubarray([...'GABCD'], { minLength, maxLength: 2 });
const worlds = (references: string[]) =>
  fc
    .array(
      fc.record({
        needs: conditions(0),
        effects: conditions(1),
        takes: fc.oneof(fc.constant([]), fc.subarray(references, { maxLength: Math.min(2, references.length) })),
        gives: fc.subarray(['x', 'y']),
        readOnly: fc.constantFrom(false, false, true),
      }),
      { minLength: 3, maxLength: 8 },
    )
    .map((all) => all.map(({ needs, effects, ...rest }, i) => step(`s${i}`, needs.join(' '), effects.join(' '), rest)));
const withData = worlds(['latest.x', 'latest.y', 's0.latest.x']);
const someSteps = fc.subarray(['s0', 's1', 's2', 's3', 's4'], { maxLength: 2 });

const needsOf = (each: Affordance) => [
  ...(each.preconditions ?? []),
  ...(Object.values(each.inputs ?? {}) as string[]),
];
const dataOf = (each: Affordance) =>
  declaredOutputs(each).flatMap((name) => [`$outputs.latest.${name}`, `$outputs.${each.action}.latest.${name}`]);

/** Whether each writer is the first to make a condition true that the goal or a later step needs. */
const isJustified = (order: Affordance[]) =>
  order.every(
    (each, i) =>
      each.readOnly ||
      each.effects?.some(
        (effect) =>
          !order.slice(0, i).some((earlier) => earlier.effects?.includes(effect)) &&
          (effect === 'G' || order.slice(i + 1).some((later) => later.preconditions?.includes(effect))),
      ),
  );

/** Tries every order of every subset. */
function hasRoute(steps: Affordance[], order: Affordance[] = []): boolean {
  const facts = order.flatMap((each) => [...(each.effects ?? []), ...dataOf(each)]);
  if (facts.includes('G')) return isJustified(order);
  return steps.some(
    (each) =>
      !order.includes(each) && needsOf(each).every((need) => facts.includes(need)) && hasRoute(steps, [...order, each]),
  );
}

function pursue(steps: Affordance[], failing: string[], silent: string[]) {
  const problem = { registry: world(steps), goal: 'G' };
  const router = createRouter(problem);
  const history: ((router: Router) => void)[] = [];
  const facts = new Set<string>();
  const gave = new Map<string, string[]>();
  for (;;) {
    const restarted = createRouter(problem);
    for (const tell of history) tell(restarted);
    const next = router.next();
    expect([restarted.next(), restarted.unused(), restarted.blockers()]).toEqual([
      next,
      router.unused(),
      router.blockers(),
    ]);
    if (!next) break;
    const { affordance: action, condition, sources } = next;
    const each = problem.registry[action] as Affordance;
    expect(gave.has(action)).toBe(false);
    expect(needsOf(each).filter((need) => !facts.has(need) && !gave.get(sources[need] ?? '')?.includes(need))).toEqual(
      [],
    );
    if (!each.readOnly) expect(each.effects?.filter((effect) => !facts.has(effect))).toContain(condition);
    const outputs = silent.includes(action) ? [] : declaredOutputs(each);
    if (failing.includes(action)) history.push((told) => told.close(action, failed));
    else {
      history.push((told) => told.succeeded(action, { outputs }));
      for (const effect of each.effects ?? []) facts.add(effect);
      gave.set(action, outputs.length > 0 ? dataOf(each) : []);
    }
    history.at(-1)?.(router);
  }
  expect(router.blockers().length === 0).toBe(facts.has('G'));
  return facts.has('G');
}

test('the goal is reached exactly when a route of working steps exists', () => {
  const property = fc.property(worlds([]), someSteps, (steps, failing) => {
    expect(pursue(steps, failing, [])).toBe(hasRoute(steps.filter(({ action }) => !failing.includes(action))));
  });
  fc.assert(property, { ...options, numRuns: 1000 });
}, 30_000);

test('with data, failures and absent outputs, every step is ready and needed, and a restart changes nothing', () => {
  fc.assert(
    fc.property(withData, someSteps, someSteps, (steps, failing, silent) => void pursue(steps, failing, silent)),
    options,
  );
}, 30_000);

test('no plan writes for outputs alone, and fewer than 1 in 100 routes with tangled data are missed', () => {
  let routes = 0;
  let missed = 0;
  for (const steps of fc.sample(withData, options)) {
    const registry = world(steps);
    const found = plan({ registry, goal: 'G' });
    const exists = hasRoute(steps);
    expect(isJustified(found.steps.map(({ affordance }) => registry[affordance] as Affordance))).toBe(true);
    expect(exists || !found.reachable).toBe(true);
    if (exists) routes++;
    if (exists && !found.reachable) missed++;
  }
  expect(missed).toBeLessThan(routes / 100);
}, 30_000);

test('without cycles, each condition takes its first producer that can work, depth-first', () => {
  const layered = fc.array(fc.tuple(fc.nat(4), conditions(0)), { maxLength: 12 }).map((all) =>
    all.map(([level, needs], i) => {
      const below = needs.filter((need) => 'GABCD'.indexOf(need) > level);
      return step(`s${i}`, below.join(' '), 'GABCD'.charAt(level));
    }),
  );
  const property = fc.property(layered, (steps) => {
    const first = (condition: string): Affordance | undefined =>
      steps.find((each) => each.effects?.includes(condition) && needsOf(each).every(first));
    const order = (each?: Affordance): string[] =>
      each ? [...needsOf(each).map(first).flatMap(order), each.action] : [];
    const found = plan({ registry: world(steps), goal: 'G' });
    expect(found.steps.map(({ affordance }) => affordance)).toEqual([...new Set(order(first('G')))]);
  });
  fc.assert(property, options);
});
