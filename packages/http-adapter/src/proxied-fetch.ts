import type { RequestInit } from "undici";
import { createDispatchers, type Env } from "./transport/dispatchers.ts";

/** A `fetch` that obeys the proxy variables as tools do, for libraries that take one. It has no time-out of its own. */
export function proxiedFetch(env: () => Env): { fetch: typeof fetch; close(): Promise<void> } {
  const dispatchers = createDispatchers(env);
  return {
    async fetch(url, request) {
      const { fetch: send } = await import("undici");
      const dispatcher = dispatchers.get(undefined);
      // Node's types for fetch come from a different release of undici, so the casts are needed.
      return send(String(url), { ...(request as RequestInit), dispatcher }) as Promise<Response>;
    },
    close: dispatchers.close,
  };
}
