import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const TERM_GRACE_MS = 2000;
const POLL_MS = 25;

/**
 * A variable that every process of one call inherits. Unlike a recorded pid it is there from the first instant, is
 * never reused, and follows descendants that leave the process group.
 */
export function markerFor(callId: string): string {
  return `GRAIL_CALL_${callId.replaceAll('-', '')}`;
}

export async function findMarked(marker: string): Promise<number[]> {
  const entry = `${marker}=`;
  if (process.platform === 'linux') {
    const pids = fs.readdirSync('/proc').map(Number).filter(Number.isInteger);
    return pids.filter((pid) => attempt(() => fs.readFileSync(`/proc/${pid}/environ`).includes(entry)));
  }
  const { execa } = await import('execa');
  const { stdout } = await execa('ps', ['-axEww', '-o', 'pid=,command='], { lines: true, reject: false });
  return stdout.filter((line) => line.includes(entry)).map((line) => Number.parseInt(line, 10));
}

/** Asks a call's processes to end, and then makes them. A negative `root` is a process group. */
export async function endTree(root: number, marker: string): Promise<void> {
  const signalAll = async (signal: NodeJS.Signals | 0): Promise<boolean> => {
    const pids = [root, ...(await findMarked(marker)).filter((pid) => pid !== Math.abs(root))];
    return pids.filter((pid) => attempt(() => process.kill(pid, signal))).length > 0;
  };
  const deadline = performance.now() + TERM_GRACE_MS;
  await signalAll('SIGTERM');
  while (performance.now() < deadline && (await signalAll(0))) await sleep(POLL_MS);
  await signalAll('SIGKILL');
}

/** A process may end, or belong to someone else, at any moment. */
function attempt(action: () => boolean): boolean {
  try {
    return action();
  } catch {
    return false;
  }
}
