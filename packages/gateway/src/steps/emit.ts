import { toFailure } from "@toolrail/error-shape";
import type { Progress, Result, Scope } from "../types.ts";

/** Runs a call, turns whatever it throws into a failure, and emits its one event. */
export async function observed(scope: Scope, tool: string, run: () => Promise<Result>): Promise<Result> {
  const started = performance.now();
  const result = await run().catch(toFailure);
  const { status, write_id, replayed } = result.ok ? result : result.error;
  try {
    scope.onEvent?.({
      // A name that is no tool's is whatever a caller sent.
      tool: String(tool).slice(0, 200),
      caller: scope.caller,
      ok: result.ok,
      ...(!result.ok && { code: result.error.code }),
      ...(status !== undefined && { status }),
      ...(typeof write_id === "string" && { write_id }),
      ...(replayed === true && { replayed }),
      ...scope.noted,
      duration_ms: Math.round(performance.now() - started),
    });
  } catch {
    // A broken listener must not hide the result of a call that has happened.
  }
  return result;
}

export function reportProgress({ onProgress }: Scope, progress: Progress): void {
  try {
    onProgress?.(progress);
  } catch {
    // A broken listener must not fail a batch halfway.
  }
}
