import { type Answer, type CallContext, messageOf } from '@grail/model';
import type { CallToolRequestParams } from '@modelcontextprotocol/client';
import { answerFor } from './answer.js';
import type { Connect, Connection } from './connection.js';

// The step's own timeout is the one that counts.
const NO_TIMEOUT_MS = 2 ** 31 - 1;

/** Each call has a connection of its own, so that a call behaves the same with or without a restart before it. */
export async function callTool(
  connect: Connect,
  request: CallToolRequestParams,
  context: CallContext,
): Promise<Answer> {
  const { Client, ProtocolError, SdkHttpError } = await import('@modelcontextprotocol/client');
  const client = new Client({ name: 'grail', version: '1' });
  const lost = new AbortController();
  const signal = AbortSignal.any([context.signal, lost.signal]);
  const options = { signal, timeout: NO_TIMEOUT_MS };
  let connection: Connection | undefined;
  let isSent = false;
  try {
    connection = await connect((reason) => lost.abort(reason));
    await client.connect(connection.transport, options);
    signal.throwIfAborted();
    isSent = true;
    return answerFor(await client.callTool(request, options), context);
  } catch (thrown) {
    const status = thrown instanceof SdkHttpError ? thrown.status : undefined;
    const error = context.quote(signal.aborted ? messageOf(signal.reason) : describe(thrown, status));
    if (!isSent) return { status: 'not-sent', error: `Cannot reach the MCP server: ${error}` };
    // Any other status may come from a gateway, or from a server that broke down halfway.
    const isRefused = thrown instanceof ProtocolError || (status !== undefined && status >= 400 && status < 500);
    return isRefused ? { status: 'failed', error, repeat: 'if-safe' } : { status: 'unknown', error };
  } finally {
    await connection?.close();
  }
}

/** All that `fetch` says is "fetch failed"; the reason is its cause. */
function describe(thrown: unknown, status: number | undefined): string {
  if (status !== undefined) return `HTTP ${status}: ${messageOf(thrown)}`;
  return messageOf(thrown instanceof TypeError ? (thrown.cause ?? thrown) : thrown);
}
