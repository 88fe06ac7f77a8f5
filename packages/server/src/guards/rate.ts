import type { MiddlewareHandler } from "hono";
import { refuse } from "../refuse.ts";
import type { Open, Services } from "../services.ts";

const WINDOW_MS = 60_000;

/** Counts each caller's requests, and by address those with no good token, so that nobody uses up another's share. */
export function limitRate({ settings: { requests_per_minute: most } }: Services): MiddlewareHandler<Open> {
  const counts = new Map<string, number>();
  let windowEnd = 0;
  return async (c, next) => {
    const now = performance.now();
    if (now >= windowEnd) {
      counts.clear();
      windowEnd = now + WINDOW_MS;
    }
    const key = c.var.identity?.caller ?? `address:${c.env.address}`;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count <= most) return next();
    const seconds = Math.ceil((windowEnd - now) / 1000);
    return refuse("RATE_LIMITED", `More than ${most} requests in a minute`, `Wait ${seconds} s, then send it again.`, {
      headers: { "retry-after": String(seconds) },
      details: { retry_after_seconds: seconds },
    });
  };
}
