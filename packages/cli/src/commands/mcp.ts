import { type Command, defineCommand } from '../command.js';
import { EXIT } from '../exit.js';
import { watchInterrupts } from '../interrupts.js';
import { PLACE_OPTIONS, POLICY_OPTIONS } from '../options.js';
import { findPlace } from '../place.js';
import { openWorld, REQUEST_OPTIONS } from '../request.js';
import { protocolOutput, reserveStdout } from '../terminal.js';

export const mcp: Command = defineCommand({
  name: 'mcp',
  description: "Let an AI agent pursue the world's goals, over MCP on stdin and stdout",
  options: { recover: REQUEST_OPTIONS.recover, ...PLACE_OPTIONS, ...POLICY_OPTIONS },
  async run(values) {
    reserveStdout();
    const world = openWorld(await findPlace(values), values);
    const { serveOverStdio } = await import('@grail/mcp');
    const { interrupt, cutOff } = watchInterrupts();
    await serveOverStdio({ ...world, runOptions: { interrupt, cutOff } }, protocolOutput());
    await world.grail.close();
    return EXIT.done;
  },
});
