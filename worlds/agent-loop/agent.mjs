import { isGrailError, openTasks } from '@grail/runtime';

const tasks = openTasks({ journal: '.grail', policy: 'policy.json', onLog: console.log });
try {
  await work(await tasks.start('notes', 'Publish the release notes'));
} catch (error) {
  if (!isGrailError(error)) throw error;
  console.error(error.message);
  process.exitCode = error.code === 'AWAITING_APPROVAL' ? 3 : 1;
} finally {
  await tasks.close();
}

async function work(task) {
  for (let turn = 0; ; turn++) {
    const file = await task.step(`choose-${turn}`, () => chooseFile(turn));
    if (file === null) return task.finish('published');
    try {
      await task.write(`write-${turn}`, file, '# Release notes\n');
    } catch (error) {
      if (!isGrailError(error, 'DENIED')) throw error;
      await task.log(`refused-${turn}`, error.message);
    }
  }
}

/** A script in the place of a model. Its second choice is outside the policy. */
function chooseFile(turn) {
  return ['out/draft.md', 'policy.json', 'out/published.md'][turn] ?? null;
}
