import { context, propagation, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import type { CallEvent } from "@toolrail/gateway";
import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";

// Asked for at each use, so that it follows whichever SDK is registered now. With none, spans cost next to nothing.
const tracer = () => trace.getTracer("toolrail");

/** A span for each request, under the client's `traceparent`. */
export const traceRequests: MiddlewareHandler = (c, next) => {
  const { method } = c.req;
  const parent = propagation.extract(context.active(), c.req.header());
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

/** Records a call that has just ended, under its request's span. Gives the trace's id, if one is being kept. */
export function traceCall({ tool, caller, code, write_id, duration_ms }: CallEvent): string | undefined {
  // A name that is no tool's came from a model, and would make a new kind of span each time.
  const span = tracer().startSpan(code === "UNKNOWN_TOOL" ? "execute_tool" : `execute_tool ${tool}`, {
    startTime: Date.now() - duration_ms,
    attributes: {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": tool,
      "toolrail.caller": caller,
      ...(write_id && { "toolrail.write_id": write_id }),
      ...(code && { "error.type": code }),
    },
  });
  if (code) span.setStatus({ code: SpanStatusCode.ERROR });
  const traceId = span.isRecording() ? span.spanContext().traceId : undefined;
  span.end();
  return traceId;
}
