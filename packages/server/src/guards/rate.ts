import { noteCaller, yieldIfBusy } from "@toolrail/workers";
import type { Context, MiddlewareHandler } from "hono";
import { refuse } from "../refuse.ts";
import type { Open, Services } from "../services.ts";

const WINDOW_MS = 60_000;

/** Whose request this is. Those with no valid token are counted by address, apart from any caller's. */
export const senderOf = (c: Context<Open>) => c.var.identity?.caller ?? `address:${c.env.address}`;

/** Limits requests for each caller, and lets other callers' requests in between those of a burst. */
export function limitRate({ settings: { requests_per_minute: limit } }: Services): MiddlewareHandler<Open> {
  const counts = new Map<string, number>();
  let windowEnd = 0;
  return async (c, next) => {
    const now = performance.now();
    if (now >= windowEnd) {
      counts.clear();
      windowEnd = now + WINDOW_MS;
    }
    const key = senderOf(c);
    noteCaller(key);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count <= limit) return yieldIfBusy(key, { isNew: true })?.then(next) ?? next();
    const seconds = Math.ceil((windowEnd - now) / 1000);
    return refuse("RATE_LIMITED", `More than ${limit} requests in a minute`, `Wait ${seconds} s, then send it again.`, {
      headers: { "retry-after": String(seconds) },
      details: { retry_after_seconds: seconds },
    });
  };
}
