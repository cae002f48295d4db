import { type CallContext, LIMITS } from '@grail/model';
import { type Exchange, exchange } from './exchange.js';
import type { Request } from './request.js';
import { parseUrl } from './url.js';

const REDIRECTS = [301, 302, 303, 307, 308];

export interface Journey {
  last: Exchange;
  /** A 303 said that the request was carried out, whatever came after it. */
  wasAccepted: boolean;
  /** Why the last redirect was not followed. */
  refusal?: unknown;
}

export async function followRedirects(first: Request, context: CallContext): Promise<Journey> {
  let request = first;
  let wasAccepted = false;
  for (let followed = 0; ; followed++) {
    const last = await exchange(request, context);
    if ('error' in last || !REDIRECTS.includes(last.status) || last.headers.location === undefined) {
      return { last, wasAccepted };
    }
    wasAccepted ||= last.status === 303 && first.method !== 'GET';
    try {
      if (followed === LIMITS.redirects) throw new Error(`more redirects than the limit of ${LIMITS.redirects}`);
      request = redirect(request, last.status, parseUrl(last.headers.location, request.url));
    } catch (refusal) {
      return { last, wasAccepted, refusal };
    }
  }
}

function redirect(request: Request, status: number, url: URL): Request {
  if (url.origin !== request.url.origin) throw new Error(`a redirect to another origin, ${url.origin}, is refused`);
  const becomesGet = status === 303 || (status < 303 && request.method === 'POST');
  if (!becomesGet) return { ...request, url };
  const kept = Object.entries(request.headers).filter(([name]) => name.toLowerCase() !== 'content-type');
  return { method: 'GET', url, headers: Object.fromEntries(kept) };
}
