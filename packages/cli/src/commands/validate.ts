import { type Command, defineCommand } from '../command.js';
import { EXIT } from '../exit.js';
import { PLACE_OPTIONS } from '../options.js';
import { findPlace } from '../place.js';
import { print } from '../terminal.js';

export const validate: Command = defineCommand({
  name: 'validate',
  description: 'Check a world without running anything',
  options: PLACE_OPTIONS,
  async run(values) {
    const place = await findPlace(values);
    place.loadWorld();
    print(`VALID: ${place.configDir}`);
    return EXIT.done;
  },
});
