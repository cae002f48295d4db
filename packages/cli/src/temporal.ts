import { importFrom } from '@grail/runtime';
import type * as Temporal from '@grail/temporal';
import type { Options, Values } from './command.js';
import { usageError } from './exit.js';
import type { Place } from './place.js';

export const TEMPORAL_OPTIONS = {
  temporal: { description: "The workers' Temporal server, as HOST:PORT", requires: 'an address', once: true },
  'task-queue': { description: "The workers' task queue. Default: grail", requires: 'a name', once: true },
} as const satisfies Options;

// Read now, since a capability may change the working directory.
const PROJECT = process.cwd();

/** The package is large and has native code, so it is installed separately. */
export async function loadTemporal(): Promise<typeof Temporal> {
  return (await importFrom('@grail/temporal', [PROJECT, import.meta.dirname])) as unknown as typeof Temporal;
}

export async function findWorkers(
  values: Values<typeof TEMPORAL_OPTIONS>,
  { host }: Place,
): Promise<Temporal.TemporalWorkers> {
  if (values.temporal === undefined) throw usageError('Say where Temporal is, with --temporal HOST:PORT.');
  if (host.journal === 'memory') throw usageError('Workers need a journal that they can share, and "memory" is none.');
  return (await loadTemporal()).locateWorkers(values.temporal, values['task-queue']);
}
