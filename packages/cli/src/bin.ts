#!/usr/bin/env node
import { EXIT } from './exit.js';
import { main } from './main.js';
import { flush, printError } from './terminal.js';

// Capabilities share this process. One that ends it early must not pass for a success.
function reportEarlyExit(): void {
  printError(
    'GRAIL: The process ended before the command did. A capability exited it, threw from a callback or never settled.',
  );
  process.exitCode = EXIT.failed;
}

process.once('exit', reportEarlyExit);
const code = await main(process.argv.slice(2));
const isDelivered = await flush();
process.off('exit', reportEarlyExit);
// Waiting for the event loop would wait for any timer or socket that a capability left open.
process.exit(isDelivered ? code : code || EXIT.failed);
