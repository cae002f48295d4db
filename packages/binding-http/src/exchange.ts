import { type CallContext, messageOf, outputLimitMessage } from '@grail/model';
import type { Dispatcher } from 'undici';
import type { Request } from './request.js';

export interface Head {
  status: number;
  headers: Record<string, string>;
}

/** `left` says whether any of the request may have reached the server. */
export type Exchange = (Head & { bytes: Buffer }) | { error: unknown; left: boolean; head?: Head | undefined };

// undici reports a forward proxy's 407 as an error, with no code of its own.
const PROXY_REFUSAL = 'Proxy Authentication Required (407)';

let shared: { proxies: string; dispatcher: Promise<Dispatcher> } | undefined;

/** One request and its reply. The low-level API is the only one that tells a request that never left from a lost one. */
export async function exchange({ method, url, headers: own, body }: Request, context: CallContext): Promise<Exchange> {
  const { traceparent } = context;
  const headers = traceparent === undefined ? own : { traceparent, ...own };
  let dispatcher: Dispatcher;
  try {
    dispatcher = await sharedDispatcher();
  } catch (error) {
    return { error: `the proxy settings cannot be used: ${messageOf(error)}`, left: false };
  }
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let head: Head | undefined;
    let sending: Dispatcher.DispatchController | undefined;
    let failure: Error | undefined;
    const fail = (error: Error): void => {
      failure = error;
      resolve({ error, left: sending !== undefined && error.message !== PROXY_REFUSAL, head });
    };
    context.onCutOff((reason) => (sending ? sending.abort(reason) : fail(reason)));
    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body: body?.text },
      {
        onRequestStart(controller) {
          if (failure) controller.abort(failure);
          else sending = controller;
        },
        onResponseStart(_controller, status, received) {
          if (status < 200) return; // An interim reply says nothing of the outcome.
          const joined = Object.entries(received).map(([name, value = '']) => [name, [value].flat().join(', ')]);
          head = { status, headers: Object.fromEntries(joined) };
        },
        onResponseData(controller, chunk) {
          size += chunk.length;
          if (size > context.maxOutputBytes) controller.abort(new Error(outputLimitMessage(context.maxOutputBytes)));
          else chunks.push(chunk);
        },
        onResponseEnd: () => head && resolve({ ...head, bytes: Buffer.concat(chunks) }),
        onResponseError: (_controller, error) => fail(error),
      },
    );
  });
}

/** undici reads the proxy variables once, so a change to them gets a new agent. */
export function sharedDispatcher(): Promise<Dispatcher> {
  const { http_proxy, HTTP_PROXY, https_proxy, HTTPS_PROXY } = process.env;
  const proxies = [http_proxy, HTTP_PROXY, https_proxy, HTTPS_PROXY].join(' ');
  if (shared?.proxies !== proxies) {
    // Timeouts are the step's own. Plain HTTP is forwarded, since many proxies tunnel only to port 443.
    const options = { headersTimeout: 0, bodyTimeout: 0, proxyTunnel: false };
    shared = { proxies, dispatcher: import('undici').then((undici) => new undici.default.EnvHttpProxyAgent(options)) };
  }
  return shared.dispatcher;
}
