import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Family, listProcesses, signalFamily, watchRunner } from "./tree.ts";

const POLITE_MILLISECONDS = 2000;

/** Sees that the processes which are started with `env` do not outlive this one, however it ends. */
export type Guard = {
  /** The variable that marks a process, and all that it starts. */
  env: Record<string, string>;
  /** Also covers the group of a child that was started `detached`, in place of the last one. */
  follow(group: number | undefined): void;
  /** Has the watchdog kill them at this time, even if this process is frozen. Each call replaces the last. */
  expireAt(time: number): void;
  /** Ends the marked processes and the followed group. */
  end(): Promise<void>;
  /** The same, and then the watchdog. */
  close(): Promise<void>;
};

/** Starts a watchdog for the processes in which `variable` has `value`, which must be unique. */
export function guardFamily(variable: string, value: string): Guard {
  // The value alone: where processes are found by `ps`, the whole mark in its arguments would mark the watchdog.
  const source = `(${watchRunner})(${listProcesses}, ${signalFamily}, ${JSON.stringify(value)})`;
  const watchdog = spawn(process.execPath, ["-e", source], {
    cwd: "/",
    env: { PATH: process.env.PATH },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  watchdog.unref();
  (watchdog.stdin as Socket).on("error", () => {}).unref();
  const gone = once(watchdog, "exit").catch(() => {});

  let group: number | undefined;
  let deadline = 0;
  const tell = () => watchdog.stdin.write(`${group ?? 0} ${deadline}\n`);
  const follow = (next: number | undefined) => {
    group = next;
    tell();
  };
  const end = async () => {
    await endFamily({ mark: `${variable}=${value}`, group });
    follow(undefined);
  };
  return {
    env: { [variable]: value },
    follow,
    expireAt(time) {
      deadline = time;
      tell();
    },
    end,
    async close() {
      await end();
      watchdog.ref();
      watchdog.kill("SIGKILL");
      await gone;
    },
  };
}

/** Asks, then kills, and returns only when they are gone. */
export async function endFamily(family: Family): Promise<void> {
  const asked = Date.now();
  let members = signalFamily(listProcesses, family, "SIGTERM");
  while (members.length > 0) {
    await sleep(20);
    const waited = Date.now() - asked;
    if (waited > 15 * POLITE_MILLISECONDS) throw new Error(`These processes cannot be ended: ${members.join(", ")}`);
    members = signalFamily(listProcesses, family, waited > POLITE_MILLISECONDS ? "SIGKILL" : 0, members);
  }
}
