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

/** A family, and when it must be killed even though the runner lives, in milliseconds since the epoch. */
export type Watched = Family & { deadline?: number };

/**
 * The watchdog's main function. Each line of stdin lists the families to watch. Stdin closes when the parent dies, and
 * they are then killed.
 */
export function watchRunner(list: typeof listProcesses, signal: typeof signalFamily): void {
  let families: Watched[] = [];
  let pending = "";
  let timer: NodeJS.Timeout | undefined;

  function kill(targets: Watched[]): void {
    // Stop them all first, so that none can fork or be reparented while the others are killed.
    const frozen = targets.map((family) => ({ family, members: signal(list, family, "SIGSTOP") }));
    for (let { family, members } of frozen) {
      for (let round = 0; round < 1000 && members.length > 0; round++)
        members = signal(list, family, "SIGKILL", members);
    }
  }

  function keepDeadlines(): void {
    clearTimeout(timer);
    const now = Date.now();
    kill(families.filter(({ deadline }) => deadline && deadline <= now));
    const later = families.flatMap(({ deadline = 0 }) => (deadline > now ? deadline : []));
    if (later.length > 0) timer = setTimeout(keepDeadlines, Math.min(...later) - now).unref();
  }

  process.stdin.setEncoding("utf8").on("data", (text) => {
    const lines = (pending + text).split("\n");
    pending = lines.pop() ?? "";
    const latest = lines.at(-1);
    if (latest) families = JSON.parse(latest);
    keepDeadlines();
  });
  process.stdin.on("close", () => kill(families));
}
