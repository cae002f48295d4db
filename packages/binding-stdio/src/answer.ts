import { isUtf8 } from 'node:buffer';
import { type Answer, type CallContext, type Json, messageOf, parseReply } from '@grail/model';
import type { Exit } from './child.js';
import type { StdioConfig } from './config.js';

/** `response` is there only if the child ran. */
export function answerFor(
  exit: Exit,
  context: CallContext,
  { accept, output }: Pick<StdioConfig, 'accept' | 'output'> = {},
): Answer & { response?: object } {
  if ('spawnError' in exit) return { status: 'not-sent', error: exit.spawnError, lacking: exit.isMissing };
  const { exitCode, stderr, cutShort } = exit;
  const { stdout, problem } =
    output === 'text' ? { stdout: new TextDecoder().decode(exit.stdout) } : readStdout(exit.stdout, context);
  const response = { exitCode, stdout, stderr };
  if (cutShort !== undefined) return { status: 'unknown', response, error: cutShort };
  const sources = { stdout: output === 'text' ? String(stdout).replace(/\r?\n$/, '') : stdout };
  if (exitCode && accept?.includes(exitCode)) return { status: 'succeeded', response, sources, unchanged: true };
  if (exitCode !== 0)
    return { status: 'failed', response, error: stderr.trim() || `Process exited with code ${exitCode}` };
  // The program says that it worked, so an unreadable reply is no proof that it did not.
  if (problem !== undefined) return { status: 'unknown', response, error: problem };
  return { status: 'succeeded', response, sources };
}

function readStdout(bytes: Buffer, context: CallContext): { stdout: Json; problem?: string } {
  const text = new TextDecoder().decode(bytes);
  if (text.trim() === '') return { stdout: text, problem: 'No JSON returned on stdout' };
  if (!isUtf8(bytes)) return { stdout: text, problem: 'Invalid JSON on stdout: the text is not UTF-8' };
  try {
    return { stdout: parseReply(text) ?? text };
  } catch (error) {
    const why =
      error instanceof SyntaxError ? `logs belong on stderr, and it printed: ${context.quote(text)}` : messageOf(error);
    return { stdout: text, problem: `Invalid JSON on stdout: ${why}` };
  }
}
