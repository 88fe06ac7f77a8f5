import { context, propagation, SpanKind, SpanStatusCode, type TextMapGetter, trace } from "@opentelemetry/api";
import type { Middleware } from "@toolrail/gateway";
import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";

// Asked for at each use, so that it follows whichever SDK is registered now. With none, spans cost next to nothing.
const tracer = () => trace.getTracer("toolrail");

const HEADERS: TextMapGetter<Headers> = {
  keys: (headers) => [...headers.keys()],
  get: (headers, name) => headers.get(name) ?? undefined,
};

/** A span for each request, under the client's `traceparent`. */
export const traceRequests: MiddlewareHandler = (c, next) => {
  const { method } = c.req;
  const parent = propagation.extract(context.active(), c.req.raw.headers, HEADERS);
  return tracer().startActiveSpan(method, { kind: SpanKind.SERVER }, parent, async (span) => {
    await next();
    const route = routePath(c, -1);
    span.updateName(`${method} ${route}`);
    span.setAttributes({
      "http.request.method": method,
      "http.route": route,
      "http.response.status_code": c.res.status,
    });
    if (c.res.status >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
    span.end();
  });
};

/** Gateway middleware that makes a span for each call, under the span of its request. */
export const traceCalls: Middleware = ({ name, context: { caller }, startedAt }, next) => {
  const tool = String(name).slice(0, 200);
  const attributes = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": tool, "toolrail.caller": caller };
  return tracer().startActiveSpan(`execute_tool ${tool}`, { attributes, startTime: startedAt }, async (span) => {
    const result = await next();
    const { write_id } = result.ok ? result : result.error;
    if (typeof write_id === "string") span.setAttribute("toolrail.write_id", write_id);
    if (!result.ok) {
      span.setAttribute("error.type", result.error.code).setStatus({ code: SpanStatusCode.ERROR });
      // The name of an unknown tool came from a model, and would make a new kind of span each time.
      if (result.error.code === "UNKNOWN_TOOL") span.updateName("execute_tool");
    }
    span.end();
    return result;
  });
};

/** The id of the current trace, if one is being recorded. */
export function activeTraceId(): string | undefined {
  const span = trace.getActiveSpan();
  return span?.isRecording() ? span.spanContext().traceId : undefined;
}
