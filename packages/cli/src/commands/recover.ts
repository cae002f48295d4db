import { type Command, defineCommand } from '../command.js';
import { DRIVE_OPTIONS, driveOn } from '../drive.js';

export const recover: Command = defineCommand({
  name: 'recover',
  description: 'Undo an ended pursuit, or try its failed undos again',
  operands: ['<id>'],
  options: { step: { description: 'Undo only this unused step', requires: 'an action' }, ...DRIVE_OPTIONS },
  run: (values, [id = '']) =>
    driveOn(id, values, (pursuits, options) => pursuits.recover(id, { ...options, step: values.step }), true),
});
