import type { Host } from "@toolrail/loop-runtime";
import type { TemporalSettings, WorkerOptions } from "@toolrail/loop-runtime/engine";

export type { TemporalSettings, WorkerOptions } from "@toolrail/loop-runtime/engine";
export { openTemporalLoops } from "./loops.ts";

/**
 * Runs a worker on one queue, in `host.folder`, until the signal aborts. The work of its current steps is then saved
 * and pushed.
 *
 * @example
 * const stop = new AbortController();
 * await runWorker({ folder: "worker" }, { address: "127.0.0.1:7233" }, { signal: stop.signal });
 */
export async function runWorker(host: Host, settings: TemporalSettings, options: WorkerOptions = {}): Promise<void> {
  // The worker's native code and bundler are slow to load, and no other command needs them.
  return (await import("./worker.ts")).serveQueue(host, settings, options);
}
