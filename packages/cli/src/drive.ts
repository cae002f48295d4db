import os from 'node:os';
import { isEnded, isGrailError, type PursuitResult, type Signature } from '@grail/model';
import { type Environment, type Notice, Pursuits, type RunOptions } from '@grail/runtime';
import { askAtTerminal } from './ask.js';
import type { Options, Values } from './command.js';
import { EXIT, EXIT_BY_STATUS } from './exit.js';
import { watchInterrupts } from './interrupts.js';
import { PLACE_OPTIONS, POLICY_OPTIONS, type SIGNATURE_OPTIONS } from './options.js';
import { findPlace, type Place } from './place.js';
import { REPORT_OPTIONS, startReport } from './report/index.js';
import { printError } from './terminal.js';

/** The options of every command that may run steps. */
export const DRIVE_OPTIONS = {
  concurrency: { description: 'Let this many independent steps overlap', requires: 'a number' },
  ...PLACE_OPTIONS,
  ...POLICY_OPTIONS,
  ...REPORT_OPTIONS,
} as const satisfies Options;

type DriveValues = Values<typeof DRIVE_OPTIONS> & { 'no-resume'?: boolean };

export interface Job {
  id: string;
  start(options: RunOptions): Promise<PursuitResult>;
  /** The command's job is to end the pursuit, so any ending counts as done. */
  isEnding?: boolean;
}

/** Runs a pursuit as far as it goes, asking at a terminal where it must, and gives the exit code. */
export async function drive(values: DriveValues, place: Place, pursuits: Pursuits, job: Job): Promise<number> {
  const report = startReport(values, job.id);
  const interrupts = watchInterrupts();
  let isHandedOver = false;
  const onNotice = ({ type, message }: Notice): void => {
    isHandedOver ||= type === 'handed-over';
    printError(`GRAIL: ${message}`);
    if (type === 'world-changed')
      printError(`Switch to the files with:\n  ${place.command('resume', job.id, '--adopt')}`);
  };
  const options = {
    onProgress: report.onProgress,
    onNotice,
    concurrency: values.concurrency === undefined ? undefined : Number(values.concurrency),
    interrupt: interrupts.interrupt,
    cutOff: interrupts.cutOff,
  };
  try {
    let result = await job.start(options);
    while (!isHandedOver && !job.isEnding && interrupts.exitCode === undefined) {
      const decision = await askAtTerminal(result, interrupts.interrupt);
      if (decision === undefined) break;
      result = await pursuits.decide(result.pursuitId, { ...options, ...decision, by: userName() });
    }
    const isDone = isHandedOver || (job.isEnding === true && isEnded(result.status));
    // Whoever took the decision over may not have acted on it yet, so the pause that it ends is no news.
    const isStale = isHandedOver && !values['no-resume'];
    report.finish(result, place, { isAsAsked: isDone, isStale });
    if (isHandedOver) return EXIT.done;
    if (isDone) return result.recovery?.attempted && result.recovery.failed > 0 ? EXIT.failed : EXIT.done;
    return (isEnded(result.status) ? undefined : interrupts.exitCode) ?? EXIT_BY_STATUS[result.status];
  } finally {
    await pursuits.close();
  }
}

/** Carries on with a pursuit that exists. It has its own registry, so the world's files may be broken or gone. */
export async function driveOn(
  id: string,
  values: DriveValues & { adopt?: boolean },
  start: (pursuits: Pursuits, options: RunOptions) => Promise<PursuitResult>,
  isEnding = false,
): Promise<number> {
  const place = await findPlace(values);
  const { registry, worldstate } = (values.adopt ? place.loadWorld() : worldIfSound(place)) ?? {};
  const pursuits = new Pursuits({ ...place.host, registry, worldstate, observationPath: place.observationPath() });
  return drive(values, place, pursuits, { id, start: (options) => start(pursuits, options), isEnding });
}

export function signatureOf(values: Values<typeof SIGNATURE_OPTIONS>): Signature & { resume: boolean } {
  return { by: values.by ?? userName(), note: values.note, resume: !values['no-resume'] };
}

function worldIfSound(place: Place): Environment | undefined {
  try {
    return place.loadWorld();
  } catch (error) {
    if (isGrailError(error, 'INVALID_CONFIG')) return undefined;
    throw error;
  }
}

function userName(): string | undefined {
  try {
    return os.userInfo().username;
  } catch {
    // A container's user may have no name.
    return undefined;
  }
}
