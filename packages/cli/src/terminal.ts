import fs from 'node:fs';
import { escapeCharacter, oneLine } from '@grail/model';
import { jsonChunks, writeJsonFile } from '@grail/runtime';

export { oneLine };

const { stdout, stderr } = process;
const writeStdout = stdout.write.bind(stdout);
const writeStderr = stderr.write.bind(stderr);

/** Control characters besides tab and line ends, and those that reorder the text around them. */
const ACTS_ON_TERMINAL = /[^\P{Cc}\t\n\r]|\r(?!\n)|[\u202a-\u202e\u2066-\u2069]/gu;

let writeFailure: Error | undefined;

// A reader that has seen enough, such as `head`, is no reason to break off a pursuit.
stdout.on('error', noteFailure);
stderr.on('error', () => {});

export function print(text: string): void {
  writeStdout(`${printable(text)}\n`, noteFailure);
}

export function printJson(value: unknown): void {
  for (const chunk of jsonChunks(value)) writeStdout(printable(chunk), noteFailure);
}

/** A name for this process's own output, such as /dev/stdout, is printed to. Replacing it would lose the rest. */
export function saveJson(file: string, value: unknown): void {
  const target = fs.statSync(file, { bigint: true, throwIfNoEntry: false });
  const isOpenAs = (descriptor: number): boolean => {
    const { dev, ino } = fs.fstatSync(descriptor, { bigint: true });
    return dev === target?.dev && ino === target.ino;
  };
  if (isOpenAs(stdout.fd)) printJson(value);
  else if (isOpenAs(stderr.fd)) for (const chunk of jsonChunks(value)) writeStderr(printable(chunk));
  else writeJsonFile(file, value);
}

export function printError(text: string): void {
  writeStderr(`${printable(text)}\n`);
}

/** From now on only `print` reaches stdout. What capabilities write there goes to stderr. */
export function reserveStdout(): void {
  stdout.write = (...args: unknown[]): boolean => {
    Reflect.apply(writeStderr, stderr, args);
    // False would make the writer wait for a "drain" that stdout never emits.
    return true;
  };
}

/** Waits until a slow reader has taken everything. False if stdout could not be written. */
export async function flush(): Promise<boolean> {
  await new Promise((done) => writeStdout('', done));
  if (writeFailure) printError(`GRAIL: Cannot write to stdout: ${writeFailure.message}`);
  await new Promise((done) => writeStderr('', done));
  return writeFailure === undefined;
}

/** The escapes are JSON's, so JSON text keeps its meaning. */
function printable(text: string): string {
  return text.replace(ACTS_ON_TERMINAL, escapeCharacter);
}

function noteFailure(error?: NodeJS.ErrnoException | null): void {
  if (error?.syscall !== undefined && error.code !== 'EPIPE') writeFailure ??= error;
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) printError(`Warning: ${oneLine(warning)}`);
}
