import { addAbortListener } from "node:events";
import { ToolrailError } from "@toolrail/error-shape";

/** Waits for `read`, which must change nothing, or throws `CANCELLED` as soon as the signal aborts. */
export async function unlessCancelled<Value>(
  signal: AbortSignal | undefined,
  read: () => Promise<Value>,
): Promise<Value> {
  if (!signal) return read();
  const cancelled = new ToolrailError(
    "CANCELLED",
    "It was cancelled, and nothing was changed",
    "Run it again if it is still wanted.",
  );
  if (signal.aborted) throw cancelled;
  return new Promise((resolve, reject) => {
    const listening = addAbortListener(signal, () => reject(cancelled));
    read().then(resolve, reject).finally(listening[Symbol.dispose]);
  });
}
