import type { Middleware } from "../pipeline/types.ts";
import type { CallEvent } from "../types.ts";

/** Middleware that tells `listener` of each call when it ends. The `onEvent` option puts it before all other middleware. */
export function emitEvents(listener: (event: CallEvent) => void): Middleware {
  return async ({ name, context, startedAt }, next) => {
    const result = await next();
    const { status, write_id, replayed } = result.ok ? result : result.error;
    notify(() =>
      listener({
        // The name of an unknown tool can be anything that a caller sent.
        tool: String(name).slice(0, 200),
        caller: context.caller,
        ok: result.ok,
        ...(!result.ok && { code: result.error.code }),
        ...(status !== undefined && { status }),
        ...(typeof write_id === "string" && { write_id }),
        ...(replayed === true && { replayed }),
        ...context.eventFields,
        duration_ms: Math.round(performance.now() - startedAt),
      }),
    );
    return result;
  };
}

/** Calls a listener, and ignores what it throws. */
export function notify(callListener: () => unknown): void {
  try {
    callListener();
  } catch {
    // A broken listener must not stop a batch halfway, or hide the result of a call that has happened.
  }
}
