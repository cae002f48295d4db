import yargs, { type Argv } from 'yargs';

/** yargs as a plain parser: it guesses nothing, prints nothing and never exits. */
export function createParser(args: string[] = []): Argv {
  return yargs(args)
    .scriptName('grail')
    .locale('en')
    .version(false)
    .help(false)
    .exitProcess(false)
    .parserConfiguration({
      'boolean-negation': false,
      'camel-case-expansion': false,
      'dot-notation': false,
      'parse-numbers': false,
      'parse-positional-numbers': false,
    });
}
