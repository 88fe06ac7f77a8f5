import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Middleware } from "@toolrail/gateway";
import type { MiddlewareHandler } from "hono";
import { refuse } from "./refuse.ts";
import type { Services } from "./services.ts";

/** After the last call has ended, the time for its reply to leave. A stream that is still open then is cut. */
const FLUSH_MS = 1000;

type Shutdown = Pick<Services, "stopping" | "track" | "onClose"> & {
  /** Gateway middleware that makes a shutdown wait for writes. */
  finishWrites: Middleware;
  /** Makes a shutdown wait briefly for a response to be sent. */
  trackReply: Services["track"];
  /** Takes no more requests, and waits for those under way. False if `seconds` were not enough. */
  run(seconds: number): Promise<boolean>;
};

export function createShutdown(): Shutdown {
  const stopping = new AbortController();
  // Each running A2A task listens to it, and Node warns of a leak at eleven.
  setMaxListeners(0, stopping.signal);
  const closers: (() => unknown)[] = [];
  const [work, replies] = [pendingSet(), pendingSet()];
  const writes = writesInFlight(stopping.signal, work.add);
  return {
    stopping: stopping.signal,
    track: work.add,
    trackReply: replies.add,
    finishWrites: writes.middleware,
    onClose: (close) => void closers.push(close),
    async run(seconds) {
      stopping.abort();
      const deadline = sleep(seconds * 1000, false, { ref: false });
      // A request that was let in a moment ago may start its call during the first wait for replies.
      for (const _ of ["calls under way", "calls of the last requests"]) {
        await Promise.race([work.drained(), deadline]);
        await Promise.race([replies.drained(), sleep(FLUSH_MS / 2)]);
      }
      const isFinished = work.isEmpty();
      if (!isFinished) {
        writes.cancel();
        // What was cancelled just now still records its outcome, and reports it.
        await Promise.race([Promise.all([work.drained(), replies.drained()]), sleep(FLUSH_MS)]);
      }
      await Promise.allSettled(closers.map(async (close) => close()));
      return isFinished;
    },
  };
}

function pendingSet() {
  const pending = new Set<Promise<unknown>>();
  return {
    add<Value>(promise: Promise<Value>): Promise<Value> {
      const forget = () => pending.delete(promise);
      pending.add(promise);
      promise.then(forget, forget);
      return promise;
    },
    isEmpty: () => pending.size === 0,
    async drained() {
      while (pending.size > 0) await Promise.allSettled(pending);
    },
  };
}

/** For requests on connections that were open already. */
export function refuseWhileStopping(stopping: AbortSignal): MiddlewareHandler {
  return async (_, next) => {
    if (!stopping.aborted) return next();
    const headers = { connection: "close", "retry-after": "1" };
    return refuse("UNAVAILABLE", "The server is shutting down", "Send it again shortly.", { headers });
  };
}

/** Lets calls that can write finish during a shutdown. Once the server is `stopping`, only `cancel` interrupts them. */
function writesInFlight(stopping: AbortSignal, track: Services["track"]) {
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
