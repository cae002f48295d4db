import { type Command, defineCommand } from '../command.js';
import { EXIT, usageError } from '../exit.js';
import { PLACE_OPTIONS } from '../options.js';
import { findPlace } from '../place.js';
import { printJson } from '../terminal.js';

const TARGETS = ['registry', 'worldstate', 'inputs', 'goal'] as const;

export const show: Command = defineCommand({
  name: 'show',
  description: 'Print registry, worldstate, inputs or goal, or all four',
  operands: ['[target]'],
  options: PLACE_OPTIONS,
  unknownArgument: 'Unknown option or extra argument',
  async run(values, [given]) {
    const target = TARGETS.find((known) => known === given);
    if (given !== target) throw usageError(`Unknown show target: ${given}\nExpected one of: ${TARGETS.join(', ')}.`);
    const { registry, worldstate, inputs, goal } = (await findPlace(values)).loadWorld();
    const documents = { registry, worldstate, inputs, goal: { goal } };
    printJson(target === undefined ? documents : documents[target]);
    return EXIT.done;
  },
});
