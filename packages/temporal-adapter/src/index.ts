import type { Host } from "@toolrail/loop-runtime";
import type { TemporalSettings, WorkerOptions } from "@toolrail/loop-runtime/engine";

export type { TemporalSettings, WorkerOptions } from "@toolrail/loop-runtime/engine";
export { openTemporalLoops } from "./loops.ts";

/** Does the steps on one queue, in `host.folder`, until the signal aborts. Steps in hand are then saved and handed on. */
export async function runWorker(host: Host, settings: TemporalSettings, options: WorkerOptions = {}): Promise<void> {
  // The worker's native code and bundler are slow to load, and no other command needs them.
  return (await import("./worker.ts")).serveQueue(host, settings, options);
}
