import type { Middleware } from "@toolrail/gateway";
import type { Services } from "./services.ts";

/** Lets calls that can write finish during a shutdown. Once the server is `stopping`, only `cancel` interrupts them. */
export function writesInFlight(stopping: AbortSignal, track: Services["track"]) {
  const cancellers = new Set<() => void>();

  const middleware: Middleware = async ({ kind, context }, next) => {
    if (kind === "read") return next();
    const { signal, forceSignal } = context;
    const [own, force] = [new AbortController(), new AbortController()];
    context.signal = own.signal;
    context.forceSignal = forceSignal ? AbortSignal.any([force.signal, forceSignal]) : force.signal;
    const cancel = () => {
      own.abort();
      force.abort();
    };
    // A shutdown stops agents and loops through their signals, which would roll back a batch that could finish.
    const forwardAbort = () => stopping.aborted || own.abort(signal?.reason);
    if (signal?.aborted) own.abort(signal.reason);
    signal?.addEventListener("abort", forwardAbort);
    cancellers.add(cancel);
    try {
      return await track(next());
    } finally {
      cancellers.delete(cancel);
      signal?.removeEventListener("abort", forwardAbort);
    }
  };

  return {
    middleware,
    cancel() {
      for (const cancel of cancellers) cancel();
    },
  };
}
