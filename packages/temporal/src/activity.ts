import { isEnded, isGrailError, messageOf, type PursuitResult } from '@grail/model';
import type { Pursuits, RunOptions } from '@grail/runtime';
import { ApplicationFailure, Context } from '@temporalio/activity';

export const HEARTBEAT_MS = 2000;
const PROBLEM_RETRY_MS = 5000;
const SHORTEST_SLEEP_MS = 100;

export interface Activities {
  advance(id: string): Promise<{ hasEnded: boolean; expiresInMs?: number }>;
}

export interface TurnOptions extends Pick<RunOptions, 'cutOff'> {
  pursuits: Pick<Pursuits, 'resume'>;
  /** Hears that a pursuit has ended or paused here. */
  onResult?(result: PursuitResult): void;
  /** Hears why a pursuit is left for another try. */
  onProblem?(id: string, error: unknown): void;
}

export function createActivities(options: TurnOptions): Activities {
  return {
    async advance(id) {
      let result: PursuitResult;
      try {
        result = await takeTurn(id, options);
      } catch (error) {
        if (isGrailError(error, 'PRUNED')) return { hasEnded: true };
        options.onProblem?.(id, error);
        // Another worker may have what this one lacks, so no problem is final.
        const nextRetryDelay = isGrailError(error, 'BUSY') ? undefined : PROBLEM_RETRY_MS;
        throw ApplicationFailure.create({ message: messageOf(error), nextRetryDelay });
      }
      if (result.status === 'running') throw ApplicationFailure.create({ message: 'The worker is stopping' });
      options.onResult?.(result);
      return { hasEnded: isEnded(result.status), expiresInMs: untilFirstExpiry(result) };
    },
  };
}

async function takeTurn(id: string, { pursuits, cutOff }: TurnOptions): Promise<PursuitResult> {
  const context = Context.current();
  const { attempt, taskToken } = context.info;
  const heartbeat = setInterval(() => context.heartbeat(), HEARTBEAT_MS / 2);
  try {
    const takeOver = attempt > 1;
    // This throws if the task timed out while the worker was stalled, so that it cannot displace its own successor.
    if (takeOver) await context.client.activity.heartbeat(taskToken);
    return await pursuits.resume(id, { asWorker: { takeOver }, interrupt: context.cancellationSignal, cutOff });
  } finally {
    clearInterval(heartbeat);
  }
}

function untilFirstExpiry({ pending }: PursuitResult): number | undefined {
  const times = pending.flatMap((each) => (each.type === 'doubt' ? [] : (each.expiresAt ?? [])));
  return times.length === 0 ? undefined : Math.max(Math.min(...times) - Date.now(), SHORTEST_SLEEP_MS);
}
