import type { ProgressNotification, ProgressToken } from "@modelcontextprotocol/server";
import type { Context, Progress } from "@toolrail/gateway";

const HEARTBEAT_MS = 1000;

/**
 * Runs a request and, if the client gave a token, sends progress as each operation begins and once a second, so that a
 * client which restarts its time-out on progress goes on waiting.
 */
export async function withProgress<Result>(
  progressToken: ProgressToken | undefined,
  notify: (notification: ProgressNotification) => Promise<void>,
  run: (onProgress: Context["onProgress"]) => Promise<Result>,
): Promise<Result> {
  if (progressToken === undefined) return run(undefined);
  let current: Progress | undefined;
  let [beats, last] = [0, -1];
  const send = () => {
    // MCP requires progress to increase, so a heartbeat adds a fraction that never reaches the next step.
    const progress = (current?.done ?? 0) + beats / (beats + 1);
    if (progress <= last) return;
    last = progress;
    const message = current ? (current.message ?? `Running ${current.tool}`) : "Still running";
    const params = { progressToken, progress, total: current?.total, message };
    // The client may have disconnected, which must not interrupt a write.
    notify({ method: "notifications/progress", params }).catch(() => undefined);
  };
  const heartbeat = setInterval(() => {
    beats++;
    send();
  }, HEARTBEAT_MS);
  try {
    return await run((progress) => {
      if (progress.done > 0) beats = 0;
      current = progress;
      send();
    });
  } finally {
    clearInterval(heartbeat);
  }
}
