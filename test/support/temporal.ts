import { execa } from 'execa';
import { onTestFinished, vi } from 'vitest';
import { grail } from './cli.js';
import { freePort } from './postgres.js';

/** For `vi.waitFor`. The limit only ends a hang. */
export const PATIENTLY = { timeout: 90_000, interval: 200 };

/** A throw-away server on loopback, from the `temporal` on the PATH. The caller must `stop` it. */
export async function startTemporal() {
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const env = { TEMPORAL_VERSION_CHECK_DISABLED: '1' };
  const run = (...args: string[]) => execa('temporal', [...args, '--address', address], { env });
  const flags = `--ip 127.0.0.1 --port ${port} --headless --dynamic-config-value frontend.enableServerVersionCheck=false`;
  const server = execa('temporal', ['server', 'start-dev', ...flags.split(' ')], { env, reject: false });
  const ready = vi.waitFor(() => run('operator', 'namespace', 'describe', '-n', 'default'), PATIENTLY);
  await orEarlyExit(ready, server);
  return {
    address,
    run,
    async stop() {
      server.kill('SIGKILL');
      await server;
    },
  };
}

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
  await orEarlyExit(ready, child);
  return worker;
}

function orEarlyExit(ready: Promise<unknown>, child: Promise<{ message?: string }>) {
  return Promise.race([ready, child.then(({ message }) => Promise.reject(new Error(message)))]);
}
