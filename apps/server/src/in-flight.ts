import type { Context, Gateway, Result } from "@toolrail/gateway";
import type { Services } from "./services.ts";

type Door<Request> = (request: Request, context?: Context) => Promise<Result>;

/** The calls that can write. Each is handed to `track`, and once the server is `stopping` only `cancel` cuts it short. */
export function writesInFlight(stopping: AbortSignal, track: Services["track"]) {
  const underWay = new Set<AbortController>();

  function finishing<Request>(door: Door<Request>): Door<Request> {
    return async (request, context = {}) => {
      const { signal } = context;
      const own = new AbortController();
      // A shutdown stops agents and loops through their signals, which would leave a write's outcome unknown.
      const relay = () => stopping.aborted || own.abort(signal?.reason);
      if (signal?.aborted) own.abort(signal.reason);
      signal?.addEventListener("abort", relay);
      underWay.add(own);
      try {
        return await track(door(request, { ...context, signal: own.signal }));
      } finally {
        underWay.delete(own);
        signal?.removeEventListener("abort", relay);
      }
    };
  }

  return {
    through: (gateway: Gateway): Gateway => ({
      ...gateway,
      call: finishing(gateway.call),
      batch: finishing(gateway.batch),
      undo: finishing(gateway.undo),
    }),
    cancel() {
      for (const each of underWay) each.abort();
    },
  };
}
