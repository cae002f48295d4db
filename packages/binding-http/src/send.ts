import { type Answer, type CallContext, isObject, type Json, messageOf } from '@grail/model';
import { bodyText, claimsJson, parseBody } from './body.js';
import type { Head } from './exchange.js';
import { followRedirects } from './redirects.js';
import type { Request } from './request.js';

export interface Reply extends Omit<Answer, 'response' | 'sources'> {
  head?: Head | undefined;
  body: Json;
}

interface Expectations {
  /** Overrides the reply's content type. */
  expectsJson?: boolean;
  accept?: number[] | undefined;
}

/** Sends a request and says what is known of its outcome. */
export async function send(
  request: Request,
  context: CallContext,
  { expectsJson, accept }: Expectations,
): Promise<Reply> {
  const { last, wasAccepted, refusal } = await followRedirects(request, context);
  const target = `${request.method} ${request.url.origin}${request.url.pathname}`;
  const head = 'error' in last ? last.head : last;
  let text = '';
  let body: Json = null;
  let problem = refusal;
  try {
    if ('error' in last) throw last.error;
    text = await bodyText(last, last.bytes, context.maxOutputBytes);
    body = parseBody(text, expectsJson || claimsJson(last));
  } catch (error) {
    problem ??= error;
  }

  if (head === undefined) {
    const hasLeft = wasAccepted || ('left' in last && last.left);
    return { status: hasLeft ? 'unknown' : 'not-sent', body, error: `${target}: network error (${causeOf(problem)})` };
  }
  const isOk = head.status >= 200 && head.status < 300;
  if (isOk && problem === undefined) return { status: 'succeeded', head, body, repeat: 'if-safe' };
  if (accept?.includes(head.status) && problem === undefined && !wasAccepted) {
    return { status: 'succeeded', head, body, unchanged: true };
  }
  const detail = problem === undefined ? context.quote(text) : causeOf(problem);
  return {
    // A gateway's 502 or 504 says nothing of what the service behind it did.
    status: isOk || wasAccepted || head.status === 502 || head.status === 504 ? 'unknown' : 'failed',
    head,
    body,
    error: `${target}: HTTP ${head.status}${detail && `: ${detail}`}`,
    repeat: repeatAfter(head.status),
    retryAfterMs: parseRetryAfter(head.headers['retry-after']),
  };
}

function repeatAfter(status: number): Answer['repeat'] {
  if (status === 429 || status === 503) return undefined;
  return status >= 300 && status < 500 && status !== 408 ? 'never' : 'if-safe';
}

function parseRetryAfter(value = ''): number | undefined {
  const waitMs = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isFinite(waitMs) ? waitMs : undefined;
}

function causeOf(error: unknown): string {
  const message = messageOf(error);
  const code = isObject(error) && typeof error.code === 'string' ? error.code : '';
  return message.includes(code) || code.startsWith('UND_') ? message : `${code}: ${message}`;
}
