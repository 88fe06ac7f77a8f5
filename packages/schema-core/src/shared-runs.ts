import { nextTick } from "node:process";

/**
 * Lets callers that come together share one run of `work`, such as a check of some files. A run starts after every call
 * that it answers, so nobody gets a result older than their call. `schedule` decides how long it waits for others.
 */
export function shareRuns<Value>(
  work: () => Value | Promise<Value>,
  schedule: (start: () => void) => unknown = nextTick,
): () => Promise<Value> {
  let next: Promise<Value> | undefined;
  const start = () => {
    next = undefined;
    return work();
  };
  return () => (next ??= new Promise<void>((resolve) => schedule(resolve)).then(start));
}
