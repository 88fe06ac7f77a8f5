import type { Context, Gateway, Result } from "@toolrail/gateway";
import type { Services } from "./services.ts";

type Door<Request> = (request: Request, context?: Context) => Promise<Result>;

/** The calls that can write. Each is handed to `track`, and once the server is `stopping` only `cancel` cuts it short. */
export function writesInFlight(stopping: AbortSignal, track: Services["track"]) {
  const underWay = new Set<() => void>();

  function finishing<Request>(door: Door<Request>): Door<Request> {
    return async (request, context = {}) => {
      const { signal } = context;
      const [own, force] = [new AbortController(), new AbortController()];
      const forceSignal = context.forceSignal ? AbortSignal.any([force.signal, context.forceSignal]) : force.signal;
      const cutOff = () => {
        own.abort();
        force.abort();
      };
      // A shutdown stops agents and loops through their signals, which would roll back a batch that could finish.
      const relay = () => stopping.aborted || own.abort(signal?.reason);
      if (signal?.aborted) own.abort(signal.reason);
      signal?.addEventListener("abort", relay);
      underWay.add(cutOff);
      try {
        return await track(door(request, { ...context, signal: own.signal, forceSignal }));
      } finally {
        underWay.delete(cutOff);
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
      for (const cutOff of underWay) cutOff();
    },
  };
}
