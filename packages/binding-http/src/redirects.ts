import { type CallContext, LIMITS } from '@grail/model';
import { type Exchange, exchange } from './exchange.js';
import type { Request } from './request.js';
import { targetOf } from './targets.js';
import { parseUrl } from './url.js';

const REDIRECTS = [301, 302, 303, 307, 308];
// Any other header may be a credential, whatever its name, so it stays with the origin that it was meant for.
const PUBLIC_HEADER = /^(content-type|accept|accept-language|user-agent|idempotency-key|grail-\w+-id)$/i;

export interface Journey {
  last: Exchange;
  /** A redirect suggested that the write was carried out, whatever came after it. */
  wasAccepted: boolean;
  /** Why the last redirect was not followed. */
  refusal?: unknown;
}

export async function followRedirects(first: Request, context: CallContext): Promise<Journey> {
  let request = first;
  let wasAccepted = false;
  for (let followed = 0; ; followed++) {
    const last = await exchange(request, context);
    wasAccepted ||= pointsToResult(request, 'error' in last ? last.head?.status : last.status);
    if ('error' in last || !REDIRECTS.includes(last.status) || last.headers.location === undefined) {
      return { last, wasAccepted };
    }
    try {
      if (followed === LIMITS.redirects) throw new Error(`more redirects than the limit of ${LIMITS.redirects}`);
      request = redirect(request, last.status, parseUrl(last.headers.location, request.url));
      context.authorize(targetOf(request));
    } catch (refusal) {
      return { last, wasAccepted, refusal };
    }
  }
}

/** Many frameworks answer a finished POST with 302 where they mean 303. */
function pointsToResult({ method }: Request, status: number | undefined): boolean {
  return status === 303 ? method !== 'GET' : status === 302 && method === 'POST';
}

function redirect(request: Request, status: number, url: URL): Request {
  const becomesGet = status === 303 || (status < 303 && request.method === 'POST');
  const isKept = (name: string): boolean =>
    !(becomesGet && name.toLowerCase() === 'content-type') &&
    (url.origin === request.url.origin || PUBLIC_HEADER.test(name));
  const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => isKept(name)));
  return becomesGet ? { method: 'GET', url, headers } : { ...request, url, headers };
}
