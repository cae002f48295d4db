import type { ProgressEvent, PursuitResult } from '@grail/model';
import type { Options, Values } from '../command.js';
import { EXIT_BY_STATUS } from '../exit.js';
import { print, printError, printJson, reserveStdout } from '../terminal.js';
import { narrate, narrateEnd } from './narration.js';
import { progressLine } from './progress.js';
import { summarise } from './summary.js';
import { whyNotReached } from './why-not-reached.js';

/** The options of every command that runs a pursuit. */
export const REPORT_OPTIONS = {
  output: {
    description: 'Print the result in this form, and nothing else, on stdout',
    requires: 'summary or json',
    choices: ['summary', 'json'],
  },
  progress: { description: 'Report each step on stderr as it happens', once: true, conflicts: 'no-progress' },
  'no-progress': { description: 'Report no steps', once: true },
} as const satisfies Options;

export interface Report {
  onProgress?: (event: ProgressEvent) => void;
  /** Prints the result and gives the exit code. */
  finish(result: PursuitResult): number;
}

/** Call this before any capability runs. */
export function startReport({ output, progress, 'no-progress': quiet }: Values<typeof REPORT_OPTIONS>): Report {
  const isNarrated = output === undefined && !progress && !quiet;
  if (!isNarrated) reserveStdout();
  const follow = (event: ProgressEvent): void => {
    const line = isNarrated ? narrate(event) : progressLine(event);
    if (line !== undefined) (isNarrated ? print : printError)(line);
  };
  return {
    onProgress: isNarrated || progress ? follow : undefined,
    finish(result) {
      if (output === 'json') printJson(result);
      if (output === 'summary') print(summarise(result));
      if (isNarrated) print(narrateEnd(result));
      if (!result.reached) printError(`GRAIL: ${whyNotReached(result)}`);
      return EXIT_BY_STATUS[result.status];
    },
  };
}
