import { trace } from '@opentelemetry/api';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { expect, onTestFinished, test } from 'vitest';
import { runStep } from '../../../test/support/one-step.js';
import { serve } from '../../../test/support/server.js';

test('with a provider, a pursuit and its steps are spans, and HTTP calls carry the trace', async () => {
  const { origin, requests } = await serve((_request, response) => response.writeHead(402).end());
  const binding = { protocol: 'http', method: 'POST', url: origin };
  await runStep(binding);
  const exporter = new InMemorySpanExporter();
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
  onTestFinished(() => trace.disable());

  const { pursuitId } = await runStep(binding);

  const [step, pursuit] = exporter.getFinishedSpans();
  expect(pursuit).toMatchObject({
    name: 'pursue stepped',
    attributes: { 'grail.pursuit.id': pursuitId, 'grail.status': 'unresolvable' },
  });
  expect(step).toMatchObject({
    name: 'step step',
    status: { code: 2 },
    parentSpanContext: { spanId: pursuit.spanContext().spanId },
  });
  const { traceId, spanId } = step.spanContext();
  expect(requests.map(({ headers }) => headers.traceparent)).toEqual([undefined, `00-${traceId}-${spanId}-01`]);
});
