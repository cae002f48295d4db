import type { Command } from '../command.js';
import { init } from './init.js';
import { run } from './run.js';
import { show } from './show.js';
import { validate } from './validate.js';

/** In the order that help lists them. */
export const COMMANDS: readonly Command[] = [init, validate, show, run];
