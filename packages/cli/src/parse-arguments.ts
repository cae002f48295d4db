import { didYouMean, type GrailError, getOwn } from '@grail/model';
import { type Command, type Option, type Options, usageOf, type Values } from './command.js';
import { usageError } from './exit.js';
import { createParser } from './parser.js';

export interface Arguments {
  values: Values<Options>;
  operands: string[];
}

type Refuse = (message: string, hint?: string) => GrailError;

/** Reads what follows a command's name, by the command's declarations. */
export function parseArguments(command: Command, args: string[]): Arguments {
  const refuse: Refuse = (message, hint = '') =>
    usageError(`${message}\n${`${hint} Run "grail ${command.name} --help" for usage.`.trim()}`);
  checkFlags(command, args, refuse);

  const options = Object.entries(command.options);
  const parser = createParser(args);
  // Without `nargs`, a switch would swallow a "false" that follows it, and be on.
  for (const [name, { requires }] of options)
    parser.option(name, requires ? { type: 'string' } : { count: true, nargs: 0 });
  const parsed = parser.parseSync();

  const values = Object.fromEntries(
    options.map(([name, option]) => [name, readValue(name, option, parsed[name], refuse)]),
  );
  for (const [name, { conflicts }] of options) {
    if (conflicts && values[name] && values[conflicts])
      throw refuse(`--${name} and --${conflicts} cannot be used together.`);
  }
  const operands = parsed._.map(String);
  checkOperands(command, operands, refuse);
  return { values: values as Values<Options>, operands };
}

/** Looks at the arguments as typed, which yargs does not keep. */
function checkFlags(command: Command, args: string[], refuse: Refuse): void {
  for (const [index, arg] of args.entries()) {
    if (arg === '--') return;
    if (!arg.startsWith('-')) continue;
    const [flag = ''] = arg.split('=', 1);
    const option = flag.startsWith('--') ? getOwn(command.options, flag.slice(2)) : undefined;
    if (option === undefined) {
      const known = Object.keys(command.options).map((name) => `--${name}`);
      throw refuse(unknownArgument(command, arg), didYouMean(flag, known));
    }
    const hasValue = flag !== arg;
    if (hasValue && !option.requires) throw refuse(`${flag} takes no value.`);
    if (!hasValue && option.requires && args[index + 1]?.startsWith('-')) throw refuse(missingValue(flag, option));
  }
}

function readValue(
  name: string,
  option: Option,
  parsed: unknown,
  refuse: Refuse,
): string | string[] | boolean | undefined {
  const given = [parsed ?? []].flat();
  const count = option.requires ? given.length : Number(parsed);
  if (option.once && count > 1) throw refuse(`--${name} cannot be repeated.`);
  if (!option.requires) return count > 0;
  for (const value of given.map(String)) {
    if (value === '') throw refuse(missingValue(`--${name}`, option));
    if (option.choices && !option.choices.includes(value)) {
      throw refuse(`Invalid --${name} value: ${value}. Expected ${option.choices.join(' or ')}.`);
    }
  }
  if (option.many && count > 0) return given.map(String);
  return count > 0 ? String(given.at(-1)) : option.default;
}

function checkOperands(command: Command, operands: string[], refuse: Refuse): void {
  const declared = command.operands ?? [];
  const required = declared.filter((operand) => operand.startsWith('<')).length;
  const extra = operands[declared.length];
  if (extra !== undefined) throw refuse(unknownArgument(command, extra));
  if (operands.length < required || operands.includes('')) throw refuse(`Usage: ${usageOf(command)}`);
}

function unknownArgument(command: Command, arg: string): string {
  return `${command.unknownArgument ?? 'Unknown option'}: ${arg}`;
}

function missingValue(flag: string, { requires }: Option): string {
  return `${flag} requires ${requires}.`;
}
