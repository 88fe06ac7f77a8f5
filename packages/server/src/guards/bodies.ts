import { toFailure } from "@toolrail/error-shape";
import { createSlots } from "@toolrail/workers";
import type { MiddlewareHandler } from "hono";
import { refuse } from "../refuse.ts";
import type { Open, Services } from "../services.ts";
import { senderOf } from "./rate.ts";

const MAX_SMALL_BYTES = 128 * 1024;
/** While it is handled, a body takes several times its size in memory. */
const BYTES_PER_CALLER = 8 * 2 ** 20;
const MAX_WAITING = 256;

/** Leaves a large body unread while its caller's other large requests, which have no answer yet, fill its share. */
export function shareBodies({ settings }: Services): MiddlewareHandler<Open> {
  const limits = { total: Number.POSITIVE_INFINITY, perCaller: BYTES_PER_CALLER, maxWaiting: { jobs: MAX_WAITING } };
  const slots = createSlots({ name: "large requests", ...limits });
  return async (c, next) => {
    const length = Number(c.req.header("content-length") ?? Number.NaN);
    // A body that is over the limit is refused at once by the next guard.
    if (length <= MAX_SMALL_BYTES || length > settings.max_body_bytes || (!length && !c.req.raw.body)) return next();

    let release = () => {};
    let isCounted = false;
    const answered = new Promise<void>((resolve) => (release = resolve));
    const count = (weight: number) =>
      new Promise((start, reject) => {
        isCounted = true;
        const hold = () => {
          start(undefined);
          return answered;
        };
        slots.run(senderOf(c), hold, { weight }).catch(reject);
      });
    try {
      if (length) await count(length);
      else {
        const { url, method, headers, signal } = c.req.raw;
        const { body, isLarge } = await peek(c.req.raw.body as ReadableStream<Uint8Array>);
        // Hono copies a request to measure a body of unknown length, and Node can copy only a real `Request`.
        c.req.raw = new Request(url, { method, headers, body, signal, duplex: "half" });
        if (isLarge) await count(settings.max_body_bytes);
      }
    } catch (thrown) {
      const { code, message, next_step } = toFailure(thrown).error;
      if (code !== "RATE_LIMITED") throw thrown;
      return refuse("RATE_LIMITED", message, next_step, { headers: { "retry-after": "1" } });
    }

    try {
      await next();
    } finally {
      // An MCP call's response starts at once, and its body ends with the result.
      if (isCounted && c.finalized && c.res.body) {
        const { readable, writable } = new TransformStream();
        c.res.body.pipeTo(writable).then(release, release);
        c.res = new Response(readable, c.res);
      } else release();
    }
  };
}

/** Reads the start of a body, to see whether it is large, and gives the whole of it again. */
async function peek(whole: ReadableStream<Uint8Array>) {
  const reader = whole.getReader();
  const start: Uint8Array[] = [];
  let bytes = 0;
  while (bytes <= MAX_SMALL_BYTES) {
    const { value } = await reader.read();
    if (!value) break;
    start.push(value);
    bytes += value.length;
  }
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const chunk = start.shift() ?? (await reader.read()).value;
      if (chunk) controller.enqueue(chunk);
      else controller.close();
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return { body, isLarge: bytes > MAX_SMALL_BYTES };
}
