import { setTimeout as sleep } from "node:timers/promises";
import { type Family, listProcesses, signalFamily, type Watched } from "./tree.ts";
import { unwatch, watch } from "./watchdog.ts";

const GRACE_MILLISECONDS = 2000;

/** Makes sure that the processes started with `env` do not outlive this one, however it ends. */
export type Guard = {
  /** The variable that marks a process, and all that it starts. */
  env: Record<string, string>;
  /** Also covers the group of a child that was started `detached`, in place of the last one. */
  follow(group: number | undefined): void;
  /**
   * Schedules the processes to be killed at this time, even if this process is frozen. Each call replaces the last
   * deadline.
   */
  expireAt(time: number): void;
  /** Ends the marked processes and the followed group. */
  end(): Promise<void>;
  /** Ends the processes as `end` does, and then stops watching them. */
  close(): Promise<void>;
};

/**
 * Guards the processes in which `variable` has `value`, which must be unique. All guards share one watchdog.
 *
 * @example
 * const guard = guardFamily("MY_MARK", randomUUID());
 * const child = spawn("sleep", ["600"], { env: { ...process.env, ...guard.env }, detached: true });
 * guard.follow(child.pid);
 * await guard.close();
 */
export function guardFamily(variable: string, value: string): Guard {
  const family: Watched = { mark: `${variable}=${value}` };
  let isOpen = true;
  const change = (changes: Partial<Watched>) => {
    if (isOpen) watch(Object.assign(family, changes));
  };
  const end = async () => {
    await endFamily({ ...family });
    change({ group: undefined });
  };
  watch(family);
  return {
    env: { [variable]: value },
    follow: (group) => change({ group }),
    expireAt: (deadline) => change({ deadline }),
    end,
    async close() {
      await end();
      isOpen = false;
      unwatch(family.mark);
    },
  };
}

/** Sends a family of processes SIGTERM, then SIGKILL after two seconds, and resolves when they are gone. */
export async function endFamily(family: Family): Promise<void> {
  const asked = Date.now();
  let members = signalFamily(listProcesses, family, "SIGTERM");
  while (members.length > 0) {
    await sleep(20);
    const waited = Date.now() - asked;
    if (waited > 15 * GRACE_MILLISECONDS) throw new Error(`These processes cannot be ended: ${members.join(", ")}`);
    members = signalFamily(listProcesses, family, waited > GRACE_MILLISECONDS ? "SIGKILL" : 0, members);
  }
}
