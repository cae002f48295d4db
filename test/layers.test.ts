import { execa } from 'execa';
import { expect, test } from 'vitest';
import { scratch } from './support/scratch.js';

test.each([
  ['planner', '@grail/engine', 'is not in a lower layer'],
  ['planner', '@grail/journal', 'is not in a lower layer'],
  ['planner', 'node:fs', 'is not allowed in a package that must run anywhere'],
  ['engine', '@grail/model/src/json.js', 'is not an entry point'],
  ['engine', '../../model/src/json.js', 'is outside the package'],
])('the layering check refuses %s importing %s', async (name, specifier, problem) => {
  const packages = scratch({ [`${name}/package.json`]: {}, [`${name}/src/index.ts`]: `import '${specifier}';` });
  const { exitCode, stderr } = await execa('node', ['scripts/check-layers.mjs', packages], { reject: false });
  expect([exitCode, stderr]).toEqual([1, `${name}/src/index.ts: ${specifier} ${problem}`]);
});
