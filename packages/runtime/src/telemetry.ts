import type { Host, Span } from '@grail/engine';
import type * as OpenTelemetry from '@opentelemetry/api';

// Where the API registers a provider. Looking here first spares everyone else from loading it.
const REGISTRY = Symbol.for('opentelemetry.js.api.1');

export const startSpan: NonNullable<Host['startSpan']> = (name, attributes) => {
  const registered = (globalThis as Record<symbol, { trace?: unknown } | undefined>)[REGISTRY];
  if (!registered?.trace) return undefined;
  return import('@opentelemetry/api').then((module) => {
    const api = module.default;
    return spanUnder(api, api.context.active(), name, attributes);
  });
};

function spanUnder(
  api: typeof OpenTelemetry.default,
  parent: OpenTelemetry.Context,
  name: string,
  attributes: OpenTelemetry.Attributes,
): Span {
  const span = api.trace.getTracer('grail').startSpan(name, { attributes }, parent);
  const context = api.trace.setSpan(parent, span);
  const { traceId, spanId, traceFlags } = span.spanContext();
  return {
    traceparent: `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`,
    child: (childName, childAttributes) => spanUnder(api, context, childName, childAttributes),
    run: (work) => api.context.with(context, work),
    end(status, error) {
      span.setAttribute('grail.status', status);
      if (error !== undefined) span.setStatus({ code: ERROR_STATUS, message: error });
      span.end();
    },
  };
}

const ERROR_STATUS: OpenTelemetry.SpanStatusCode.ERROR = 2;
