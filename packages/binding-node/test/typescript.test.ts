import fs from 'node:fs';
import { expect, test } from 'vitest';
import { grail } from '../../../test/support/cli.js';
import { runStep } from '../../../test/support/one-step.js';
import { scratch } from '../../../test/support/scratch.js';
import { writeWorld } from '../../../test/support/worlds.js';

const call = (module) => ({ protocol: 'node', module, function: 'run', outputs: { value: { from: 'result' } } });

test.each(['ts', 'mts', 'cts'])('a .%s module imports others, and leaves no file behind', async (extension) => {
  const files = {
    [`step.${extension}`]: "import { Size } from './size.js'; export const run = (): number => Size.Large;",
    'size.ts': 'export enum Size { Large = 7 }',
  };
  const baseDir = scratch(files);
  expect((await runStep(call(`./step.${extension}`), { baseDir })).seen.outputs).toEqual({ value: 7 });
  expect(fs.readdirSync(baseDir).sort()).toEqual(Object.keys(files).sort());
});

test('a module is loaded once, even by calls that overlap', async () => {
  const baseDir = scratch({ 'step.ts': 'let calls: number = 0; await null; export const run = () => ++calls;' });
  const results = await Promise.all([1, 2, 3].map(() => runStep(call('./step.ts'), { baseDir })));
  expect(results.map(({ seen }) => seen.outputs.value).sort()).toEqual([1, 2, 3]);
});

test('a syntax error names its place', async () => {
  const { status, why } = await runStep(call('./step.ts'), { baseDir: scratch({ 'step.ts': '\nconst a: = 1;' }) });
  expect([status, why]).toEqual(['unresolvable', expect.stringContaining('step.ts:2')]);
});

test.each([
  ['ts', true],
  ['mjs', false],
])('the built command runs a .%s module; the compiler is loaded: %s', async (extension, value) => {
  const source = `import { createRequire } from 'node:module';
    export const run = () => Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes('jiti'));`;
  const root = writeWorld({
    affordances: { step: { effects: ['done'], binding: call(`./step.${extension}`) } },
    files: { [`step.${extension}`]: source },
  });
  const { stdout } = await grail(root, ['run', '--output', 'json']);
  expect(JSON.parse(stdout).observations[0].outputs).toEqual({ value });
});
