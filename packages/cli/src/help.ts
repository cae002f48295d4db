import type { Argv } from 'yargs';
import { type Command, usageOf } from './command.js';
import { createParser } from './parser.js';

export function generalHelp(commands: readonly Command[]): Promise<string> {
  const parser = startHelp('grail <command> [options]', 'Declare a goal, and Grail finds a way to reach it.');
  for (const { name, operands = [], description } of commands)
    parser.command([name, ...operands].join(' '), description);
  return parser
    .option('v', { alias: 'version', description: 'Show the version' })
    .epilogue('Run "grail <command> --help" for the options of a command.')
    .getHelp();
}

export function commandHelp(command: Command): Promise<string> {
  const parser = startHelp(usageOf(command), command.description);
  for (const [name, { description, requires, choices, default: fallback }] of Object.entries(command.options)) {
    parser.option(name, {
      description,
      choices,
      string: requires !== undefined,
      ...(fallback && { default: fallback }),
    });
  }
  return parser.getHelp();
}

function startHelp(usage: string, description: string): Argv {
  return createParser()
    .usage(`Usage: ${usage}\n\n${description}`)
    .option('h', { alias: 'help', description: 'Show help' });
}
