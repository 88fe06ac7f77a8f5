// The watchdog is made of these functions' source text, so each may use only its arguments and globals.

/** Which processes to find: those in `group`, those whose environment holds `mark`, and all their descendants. */
export type Family = { mark: string; group?: number };

type Listed = { pid: number; parent: number; group: number; isMarked: boolean };

export function listProcesses(mark: string): Listed[] {
  if (process.platform !== "linux") {
    const { execFileSync } = process.getBuiltinModule("node:child_process");
    const table = execFileSync("ps", ["-AEww", "-o", "pid=,ppid=,pgid=,stat=,command="], { maxBuffer: 2 ** 28 });
    return `${table}`.split("\n").flatMap((row) => {
      const [, pid, parent, group] = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+[^Z\s]/.exec(row) ?? [];
      return pid
        ? [{ pid: Number(pid), parent: Number(parent), group: Number(group), isMarked: row.includes(mark) }]
        : [];
    });
  }
  const { readdirSync, readFileSync } = process.getBuiltinModule("node:fs");
  const listed: Listed[] = [];
  for (const pid of readdirSync("/proc").map(Number).filter(Boolean)) {
    try {
      const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
      const [state, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ", 3);
      // Zombies are dead already, and group 0 is the kernel's.
      if (state === "Z" || group === "0") continue;
      const entry = { pid, parent: Number(parent), group: Number(group), isMarked: false };
      listed.push(entry);
      const read = (name: string) => readFileSync(`/proc/${pid}/${name}`, "utf8");
      let environment = read("environ");
      // In the middle of an exec a process has neither arguments nor an environment, and would slip through.
      for (let tries = 0; environment === "" && tries < 100; tries++) {
        const isStarting = read("cmdline") === "" && !read("stat").includes(") Z ");
        if (isStarting) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
        environment = read("environ");
        if (!isStarting) break;
      }
      entry.isMarked = environment.includes(mark);
    } catch {
      // It has just ended, or is another user's.
    }
  }
  return listed;
}

/** Signals a family and the descendants of `known`. Returns those that it reached. */
export function signalFamily(
  list: typeof listProcesses,
  { mark, group }: Family,
  signal: NodeJS.Signals | 0,
  known: number[] = [],
): number[] {
  const all = list(mark).filter(({ pid }) => pid !== process.pid);
  const roots = all.filter((entry) => entry.isMarked || entry.group === group || known.includes(entry.pid));
  const members = new Set(roots.map(({ pid }) => pid));
  for (const member of members) {
    for (const { pid, parent } of all) if (parent === member) members.add(pid);
  }
  return [...members].filter((pid) => {
    try {
      return process.kill(pid, signal);
    } catch {
      return false;
    }
  });
}

/** Reads a group and a deadline from each line of stdin. Stdin closes however the runner dies, and its family follows. */
export function watchRunner(list: typeof listProcesses, signal: typeof signalFamily, mark: string): void {
  let group: number | undefined;
  let timer: NodeJS.Timeout | undefined;
  process.stdin.on("data", (lines) => {
    const [followed, deadline] = `${lines}`.trim().split(/\s/).slice(-2).map(Number);
    group = followed || undefined;
    clearTimeout(timer);
    if (deadline) timer = setTimeout(() => process.stdin.destroy(), deadline - Date.now()).unref();
  });
  process.stdin.on("close", () => {
    // Frozen first, so that none can fork, or lose the parent that it is found by, in between.
    let members = signal(list, { mark, group }, "SIGSTOP");
    for (let round = 0; round < 1000 && members.length > 0; round++) {
      members = signal(list, { mark, group }, "SIGKILL", members);
    }
  });
}
