// One watchdog serves the whole process, since each is a Node process of its own.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Socket } from "node:net";
import type { Writable } from "node:stream";
import { listProcesses, signalFamily, type Watched, watchRunner } from "./tree.ts";

/** How long the watchdog stays alive with nothing to watch. */
const IDLE_MILLISECONDS = 5000;

const families = new Map<string, Watched>();
let watchdog: ChildProcessByStdio<Writable, null, null> | undefined;
let idle: NodeJS.Timeout | undefined;

/** Registers a family to be killed if this process dies. It replaces an earlier entry with the same mark. */
export function watch(family: Watched): void {
  families.set(family.mark, family);
  clearTimeout(idle);
  sendFamilies();
}

export function unwatch(mark: string): void {
  if (!families.delete(mark)) return;
  sendFamilies();
  if (families.size === 0) idle = setTimeout(stopIfIdle, IDLE_MILLISECONDS).unref();
}

function sendFamilies(): void {
  watchdog ??= start();
  watchdog.stdin.write(`${JSON.stringify([...families.values()])}\n`);
}

function start() {
  // tsx, and esbuild with keepNames, wrap inner functions in a helper of this name.
  const source = `const __name = (inner) => inner; (${watchRunner})(${listProcesses}, ${signalFamily})`;
  const child = spawn(process.execPath, ["-e", source], {
    cwd: "/",
    env: { PATH: process.env.PATH },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  child.unref();
  (child.stdin as Socket).on("error", () => {}).unref();
  // If the watchdog dies, the next update starts a new one.
  const forget = () => {
    if (watchdog === child) watchdog = undefined;
  };
  child.on("error", forget).on("exit", forget);
  process.off("beforeExit", stopIfIdle).on("beforeExit", stopIfIdle);
  return child;
}

/** Ends an idle watchdog and waits for it, so that it is not left as a zombie where nothing reaps orphans. */
function stopIfIdle(): void {
  if (families.size > 0) return;
  watchdog?.ref();
  watchdog?.kill("SIGKILL");
  watchdog = undefined;
}
