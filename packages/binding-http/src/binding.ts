import { type Binding, isCredentialName, type JsonObject, MASK, type PreparedCall } from '@grail/model';
import { findMistake, type HttpConfig, withoutUserInfo } from './config.js';
import { httpSchema, validateHttp } from './generated/schemas.js';
import { buildRequest, idHeaders, type Request } from './request.js';
import { send } from './send.js';
import { parseRule, targetOf } from './targets.js';
import { findUrlMistake, hasPlaceholderInOrigin, parseUrl } from './url.js';

const DEFAULT_TIMEOUT_MS = 300_000;

export const httpBinding: Binding<HttpConfig> = {
  protocol: 'http',
  schema: httpSchema,
  validate: validateHttp,
  sources: ['body', 'header', 'status'],
  traits: ({ method, url }) => ({
    readOnly: method === 'GET',
    timeoutMs: DEFAULT_TIMEOUT_MS,
    inputChoosesTarget: hasPlaceholderInOrigin(url),
  }),
  parseRule,
  check: (config, inputNames) => findMistake(config, inputNames) ?? findUrlMistake(config.url),

  prepare(config, inputs, scope) {
    const request = buildRequest(config, inputs, scope);
    return {
      ...describe(request),
      async send(context) {
        const { head, body, ...answer } = await send(request, context, config);
        const { status = null, headers = {} } = head ?? {};
        // The status speaks for itself, unless there is none or it looks like success.
        const error = status === null || answer.status === 'unknown' ? answer.error : undefined;
        const response = { status, headers: masked(headers), body, error };
        return { ...answer, response, sources: { body: body ?? undefined, header: headers, status } };
      },
    };
  },

  prepareRecover({ recover }, scope) {
    const request = { method: recover?.method ?? '', url: parseUrl(recover?.url ?? ''), headers: idHeaders(scope) };
    return {
      ...describe(request),
      async send(context) {
        const { head, body, ...answer } = await send(request, context, { expectsJson: true });
        if (answer.status !== 'succeeded') return { ...answer, response: head && { status: head.status } };
        if (body === null || typeof body === 'string') {
          return { status: 'failed', error: `The handler answered HTTP ${head?.status} without a JSON result` };
        }
        return { ...answer, response: { status: head?.status, body }, sources: { body } };
      },
    };
  },
};

function describe({ method, url, headers, body }: Request): Omit<PreparedCall, 'send'> {
  return {
    summary: `${method} ${url.href}`,
    record: { request: { method, url: url.href, headers: masked(headers), body: body?.fields ?? null } },
    targets: () => [targetOf({ method, url })],
  };
}

function masked(headers: Record<string, string>): JsonObject {
  const shown = Object.entries(headers).map(([name, value]) => {
    if (isCredentialName(name)) return [name, MASK];
    return [name, /^https?:\/\//i.test(value) ? withoutUserInfo(value) : value];
  });
  return Object.fromEntries(shown);
}
