import { messageOf } from '@grail/model';
import { EXIT } from './exit.js';
import { printError } from './terminal.js';

// A parent such as npm passes on the Ctrl-C that the terminal has already sent to both.
const ECHO_MS = 10;

const EXIT_BY_SIGNAL = { SIGINT: EXIT.interrupted, SIGTERM: EXIT.terminated, SIGHUP: EXIT.terminated };

export interface Interrupts {
  interrupt: AbortSignal;
  cutOff: AbortSignal;
  /** The exit code for a pursuit that was stopped short, once something has stopped it. */
  exitCode?: number;
}

/** The first signal lets running writes finish, and the second cuts them off. */
export function watchInterrupts(): Interrupts {
  const [first, second] = [new AbortController(), new AbortController()];
  const interrupts: Interrupts = { interrupt: first.signal, cutOff: second.signal };
  let signalledAt: number | undefined;
  for (const [signal, exitCode] of Object.entries(EXIT_BY_SIGNAL)) {
    process.on(signal, () => {
      interrupts.exitCode ??= exitCode;
      if (signalledAt !== undefined) return performance.now() - signalledAt > ECHO_MS && second.abort();
      signalledAt = performance.now();
      printError('GRAIL: Stopping once the running writes have finished. Press Ctrl-C again to cut them off.');
      return first.abort();
    });
  }
  // Capabilities share this process. After a stray throw, the call that it belonged to may never settle.
  process.on('uncaughtException', (error) => {
    printError(`GRAIL: A capability threw outside its call: ${messageOf(error)}`);
    interrupts.exitCode ??= EXIT.failed;
    second.abort();
  });
  return interrupts;
}
