import { type Command, defineCommand } from '../command.js';
import { DRIVE_OPTIONS, driveOn } from '../drive.js';
import { RETRY_FAILED_OPTION } from '../options.js';

export const resume: Command = defineCommand({
  name: 'resume',
  description: 'Continue a pursuit from its journal',
  operands: ['<id>'],
  options: {
    adopt: { description: 'Switch to the present registry and policy' },
    ...RETRY_FAILED_OPTION,
    ...DRIVE_OPTIONS,
  },
  run: (values, [id = '']) =>
    driveOn(id, values, (pursuits, options) =>
      pursuits.resume(id, { ...options, adopt: values.adopt, retryFailed: values['retry-failed'] }),
    ),
});
