import path from 'node:path';
import { loadEnvironment } from '@grail/runtime';
import { type Command, defineCommand } from '../command.js';
import { EXIT } from '../exit.js';
import { config } from '../options.js';
import { print } from '../terminal.js';

export const validate: Command = defineCommand({
  name: 'validate',
  description: 'Check a world without running anything',
  options: { config },
  run(values) {
    loadEnvironment(values.config);
    print(`VALID: ${path.resolve(values.config)}`);
    return EXIT.done;
  },
});
