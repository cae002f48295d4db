import { onTestFinished } from 'vitest';
import { grail } from './cli.js';

/** For `vi.waitFor`. The limit only ends a hang. */
export const PATIENTLY = { timeout: 90_000, interval: 200 };

/** A `grail worker` that is ready, and lasts for the test. */
export async function startWorker(root: string, flags: string[], env: Record<string, string>) {
  const child = grail(root, ['worker', ...flags], { env, forceKillAfterDelay: false });
  onTestFinished(() => void child.kill('SIGKILL'));
  const worker = { child, pid: child.pid, said: '' };
  const ready = new Promise((resolve) => {
    child.stderr?.on('data', (chunk) => {
      worker.said += chunk;
      if (worker.said.includes('Working on')) resolve(undefined);
    });
  });
  await Promise.race([ready, child.then(({ message }) => Promise.reject(new Error(message)))]);
  return worker;
}
