import { messageOf } from '@grail/model';
import { Pursuits } from '@grail/runtime';
import { type Command, defineCommand } from '../command.js';
import { EXIT } from '../exit.js';
import { watchInterrupts } from '../interrupts.js';
import { PLACE_OPTIONS, POLICY_OPTIONS } from '../options.js';
import { findPlace } from '../place.js';
import { findWorkers, loadTemporal, TEMPORAL_OPTIONS } from '../temporal.js';
import { printError } from '../terminal.js';

export const worker: Command = defineCommand({
  name: 'worker',
  description: 'Run detached pursuits, as Temporal hands them out',
  options: { ...TEMPORAL_OPTIONS, ...PLACE_OPTIONS, ...POLICY_OPTIONS },
  async run(values) {
    const place = await findPlace(values);
    const workers = await findWorkers(values, place);
    const { runWorker } = await loadTemporal();
    const pursuits = new Pursuits(place.host);
    try {
      // A worker that cannot read the journal must not take pursuits from those that can.
      await pursuits.list({ unfinished: true });
      const interrupts = watchInterrupts();
      await runWorker({
        pursuits,
        workers,
        interrupt: interrupts.interrupt,
        cutOff: interrupts.cutOff,
        onReady: () => printError(`GRAIL: Working on task queue ${workers.taskQueue} at ${workers.address}.`),
        onResult: ({ pursuitId, status }) => printError(`GRAIL: Pursuit ${pursuitId}: ${status}`),
        onProblem: (id, error) => printError(`GRAIL: Pursuit ${id} is left for another try: ${messageOf(error)}`),
      });
      return interrupts.cutOff.aborted ? (interrupts.exitCode ?? EXIT.failed) : EXIT.done;
    } finally {
      await pursuits.close();
    }
  },
});
