import { isEnded } from '@grail/model';
import type { Grail } from '@grail/runtime';
import type { Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import { explain } from './errors.js';
import { readTimeline } from './views.js';

const POLL_MS = 250;
/** A long journal is read less often, so that no watcher takes more than about a tenth of the process's time. */
const REST_PER_READ = 10;

/** Follows the journal and not this process, as any process may be running the pursuit. */
export async function streamEvents(
  context: Context,
  { grail, onProblem }: { grail: Grail; onProblem(message: string): void },
  given: string,
  after = 0,
): Promise<Response> {
  const { pursuitId: id } = await grail.status(given);
  return streamSSE(context, async (stream) => {
    let sent = after;
    try {
      while (!stream.aborted) {
        const began = performance.now();
        const { status } = await grail.status(id);
        const entries = await readTimeline(grail, id, sent);
        const restMs = Math.max(POLL_MS, (performance.now() - began) * REST_PER_READ);
        for (const entry of entries) await stream.writeSSE({ id: String(++sent), data: JSON.stringify(entry) });
        if (isEnded(status)) return await stream.writeSSE({ event: 'end', data: JSON.stringify({ status }) });
        await stream.sleep(restMs);
      }
    } catch (error) {
      await stream.writeSSE({ event: 'error', data: JSON.stringify({ error: explain(error, onProblem) }) });
    }
  });
}
