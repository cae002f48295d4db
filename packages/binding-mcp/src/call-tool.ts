import {
  type Answer,
  type CallContext,
  type Json,
  type JsonObject,
  messageOf,
  outputLimitMessage,
  parseReply,
} from '@grail/model';
import type { CallToolResult, Transport } from '@modelcontextprotocol/client';

// The step's own timeout is the one that counts.
const NO_TIMEOUT_MS = 2 ** 31 - 1;

export type Server =
  { command: string; args: string[]; cwd: string; marker: string } | { url: string; headers: Record<string, string> };

/** Each call has a connection of its own, so that a call behaves the same with or without a restart before it. */
export async function callTool(
  server: Server,
  request: { name: string; arguments: JsonObject },
  context: CallContext,
): Promise<Answer> {
  const { Client, ProtocolError } = await import('@modelcontextprotocol/client');
  const client = new Client({ name: 'grail', version: '1' });
  const options = { signal: context.signal, timeout: NO_TIMEOUT_MS };
  let isConnected = false;
  try {
    await client.connect(await transportFor(server, context), options);
    isConnected = true;
    return answerFor(await client.callTool(request, options), context);
  } catch (thrown) {
    const error = context.quote(messageOf(thrown));
    if (!isConnected) return { status: 'not-sent', error: `Cannot reach the MCP server: ${error}` };
    return thrown instanceof ProtocolError
      ? { status: 'failed', error, repeat: 'if-safe' }
      : { status: 'unknown', error };
  } finally {
    await client.close().catch(() => {});
  }
}

async function transportFor(server: Server, context: CallContext): Promise<Transport> {
  if ('url' in server) {
    const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
    // A redirect would lead past the gate.
    const withoutRedirects: typeof fetch = (url, init) => fetch(url, { ...init, redirect: 'error' });
    return new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: server.headers },
      fetch: withoutRedirects,
    });
  }
  const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
  const { command, args, cwd, marker } = server;
  const env = { ...context.env, [marker]: '1' } as Record<string, string>;
  // What a server logs could hold a secret, and nothing would mask it.
  return new StdioClientTransport({ command, args, cwd, env, stderr: 'ignore' });
}

function answerFor({ content, structuredContent, isError }: CallToolResult, context: CallContext): Answer {
  const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
  if (isError)
    return {
      status: 'failed',
      response: { content, isError },
      error: context.quote(text) || 'The tool reported an error',
    };
  if (text.length > context.maxOutputBytes)
    return { status: 'unknown', error: outputLimitMessage(context.maxOutputBytes) };
  const result = structuredContent ?? jsonOrText(text);
  return { status: 'succeeded', response: { content, structuredContent }, sources: { result, text, content } };
}

/** Many tools give JSON as text. */
function jsonOrText(text: string): Json {
  try {
    return parseReply(text);
  } catch {
    return text;
  }
}
