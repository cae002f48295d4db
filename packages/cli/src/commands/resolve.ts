import { parseInputs } from '@grail/runtime';
import { type Command, defineCommand } from '../command.js';
import { DRIVE_OPTIONS, driveOn, signatureOf } from '../drive.js';
import { usageError } from '../exit.js';
import { SIGNATURE_OPTIONS } from '../options.js';

export const resolve: Command = defineCommand({
  name: 'resolve',
  description: 'Say what became of a step in doubt, and continue',
  operands: ['<id>'],
  options: {
    succeeded: { description: 'It took effect' },
    outputs: { description: 'With --succeeded: the outputs that it gave', requires: 'a JSON object' },
    failed: { description: 'It had no effect; try another route' },
    retry: { description: 'It had no effect; send it again' },
    step: {
      description: 'Its action or invocation id, where several are in doubt or it lacks outputs',
      requires: 'a step',
    },
    ...SIGNATURE_OPTIONS,
    ...DRIVE_OPTIONS,
  },
  run(values, [id = '']) {
    const [as, other] = (['succeeded', 'failed', 'retry'] as const).filter((answer) => values[answer]);
    if (as === undefined || other) throw usageError('Give one of --succeeded, --failed and --retry.');
    const outputs = values.outputs === undefined ? undefined : parseInputs(values.outputs, '--outputs');
    const answer = { as, outputs, step: values.step, ...signatureOf(values) };
    return driveOn(id, values, (pursuits, options) => pursuits.resolve(id, { ...options, ...answer }));
  },
});
