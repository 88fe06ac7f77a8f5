import { fork } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { failure, toFailure } from "@toolrail/error-shape";
import { openHome } from "@toolrail/home";
import type { LoopEngine } from "@toolrail/loop-runtime";
import { type Printable, print } from "@toolrail/terminal";
import { detachedView } from "./views.ts";
import { withLoops } from "./with-loops.ts";

/** What a command says once it is under way. */
export type Started = { run_id?: string; branch?: string | null; next_run?: string; warnings?: string[] };
export type Detached = Omit<Started, "warnings"> & { pid: number; log: string };

type Work = (loops: LoopEngine, onStarted: (started: Started) => void) => Promise<void>;

const IN_BACKGROUND = "TOOLRAIL_LOOP_DETACHED";

export const isInBackground = Boolean(process.env[IN_BACKGROUND] && process.send);
// Not for agents to inherit.
delete process.env[IN_BACKGROUND];

/** Does `work` here, or with `--detach` in a copy of this command that outlives the terminal. */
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

/** Waits to hear that the copy is under way, so that a refusal still reaches the terminal. */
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
