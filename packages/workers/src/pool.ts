import workerpool from "workerpool";

const IDLE_MILLISECONDS = 250;

/** The functions that a worker runs, by name. Their arguments and results are copied between threads. */
export type Tasks = Record<string, (...args: never[]) => unknown>;

/** Runs a task in a worker thread. It rejects with what the task threw, or if the thread runs out of memory. */
export type RunTask<Served extends Tasks> = <Name extends keyof Served & string>(
  name: Name,
  ...args: Parameters<Served[Name]>
) => Promise<Awaited<ReturnType<Served[Name]>>>;

/**
 * Creates a pool of threads that each load `file`, which must call `serveTasks`. They start when they are needed and end
 * soon after the last task, so an idle pool holds no memory and needs no closing.
 *
 * @example
 * const run = createPool<typeof tasks>(fileURLToPath(new URL("./worker.js", import.meta.url)), { threads: 2 });
 * const digest = await run("hash", text);
 */
export function createPool<Served extends Tasks>(
  file: string,
  { threads, megabytes }: { threads: number; megabytes?: number },
): RunTask<Served> {
  let pool: workerpool.Pool | undefined;
  let idle: NodeJS.Timeout | undefined;
  let tasks = 0;

  function end(): void {
    void pool?.terminate(true);
    pool = undefined;
  }

  return async (name, ...args) => {
    clearTimeout(idle);
    pool ??= workerpool.pool(file, {
      workerType: "thread",
      maxWorkers: threads,
      // The process's own flags, such as a preloaded module, are not meant for these threads.
      workerThreadOpts: { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: megabytes } },
    });
    tasks++;
    try {
      return await pool.exec(name, args);
    } finally {
      if (--tasks === 0) idle = setTimeout(end, IDLE_MILLISECONDS);
    }
  };
}

/** Makes this worker thread run `tasks` for its pool. */
export function serveTasks(tasks: Tasks): void {
  workerpool.worker(tasks);
}
