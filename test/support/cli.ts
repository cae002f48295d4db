import { fileURLToPath } from 'node:url';
import { execa, type Options } from 'execa';

export const BIN = fileURLToPath(new URL('../../packages/cli/dist/bin.js', import.meta.url));

/** Runs the built `grail` in `cwd`. Any exit code resolves. */
export function grail(cwd: string, args: string[], options: Options = {}) {
  return execa(process.execPath, [BIN, ...args], { cwd, reject: false, ...options });
}
