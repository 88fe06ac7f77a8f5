import { fork } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { failure, toFailure } from "@toolrail/error-shape";
import { openHome } from "@toolrail/home";
import type { LoopEngine } from "@toolrail/loop-runtime";
import { type Printable, print } from "@toolrail/terminal";
import { type Detached, detachedView } from "./views.ts";
import { withLoops } from "./with-loops.ts";

/** What the background process reports to its parent once it has started. */
type Started = Omit<Detached, "pid" | "log"> & { warnings?: string[] };

type Work = (loops: LoopEngine, onStarted: (started: Started) => void) => Promise<void>;

const IN_BACKGROUND = "TOOLRAIL_LOOP_DETACHED";

export const isInBackground = Boolean(process.env[IN_BACKGROUND] && process.send);
// Agents must not inherit this variable.
delete process.env[IN_BACKGROUND];

/** Runs `work` in this process or, with `--detach`, in a background process that outlives the terminal. */
export async function runOrDetach(detach: boolean | undefined, work: Work): Promise<void> {
  if (!detach) return withLoops((loops) => work(loops, () => {}));
  if (!isInBackground) return startDetached();
  const tell = (result: object) => process.connected && process.send?.(result, () => {});
  try {
    await withLoops((loops) => work(loops, ({ warnings, ...data }) => tell({ ok: true, data, warnings })));
  } catch (error) {
    tell(toFailure(error));
    throw error;
  }
}

/**
 * Starts the background process and waits for its first message, so that a start-up error still reaches the terminal.
 */
async function startDetached(): Promise<void> {
  const { loops: folder } = openHome().paths;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const log = join(folder, "detached.log");
  const output = openSync(log, "a", 0o600);
  const [, script = "", ...args] = process.argv;
  const env = { ...process.env, [IN_BACKGROUND]: "1" };
  const child = fork(script, args, { env, detached: true, stdio: ["ignore", output, output, "ipc"] });
  closeSync(output);

  const died = failure("INTERNAL_ERROR", "The background process ended before it began", `Read ${log}`);
  const [result] = (await Promise.race([once(child, "message"), once(child, "disconnect").then(() => [died])])) as [
    Printable<Started>,
  ];
  if (child.connected) child.disconnect();
  child.unref();
  const data = result.ok ? { ...result.data, pid: child.pid as number, log } : undefined;
  print<Detached>({ ...result, data }, detachedView);
}
