import { setImmediate, setTimeout } from "node:timers";
import { gather } from "@toolrail/workers";
import { isBusy } from "./errors.ts";
import { type LazyDatabase, lazyDatabase } from "./lazy.ts";
import { type DatabaseOptions, WAIT_MILLISECONDS } from "./open.ts";
import { retryDelay, whenUnlocked } from "./unlocked.ts";

/** A turn of the event loop takes no more changes once those that it has made took this long. */
const MAX_GROUP_MILLISECONDS = 20;

/**
 * A lazy database for a process that must stay responsive: it waits for another process's lock on a timer, and not on the
 * event loop. `work` is synchronous and may run more than once, so it must change nothing but the database.
 */
export type AsyncDatabase = {
  /** The statement for this text, prepared once. Run it inside `read` or `write`. */
  sql: LazyDatabase["sql"];
  read<Result>(work: () => Result): Promise<Result>;
  /**
   * Runs `work` under the write lock, all or nothing, and resolves once it is committed. Changes are made in the order of
   * these calls, and those that wait together share a commit.
   */
  write<Result>(work: () => Result, options?: Pick<DatabaseOptions, "wait_ms">): Promise<Result>;
  /** Commits the changes that wait, or rejects them if the database is locked, and closes it. */
  close(): void;
};

type Change = { work(): unknown; deadline: number; resolve(result: unknown): void; reject(error: unknown): void };

/**
 * Opens a database at its first use.
 *
 * @example
 * const { sql, write } = asyncDatabase("notes.db", { migrations: ["CREATE TABLE notes (text TEXT)"] });
 * await Promise.all(["a", "b"].map((text) => write(() => sql("INSERT INTO notes VALUES (?)").run(text))));
 */
export function asyncDatabase(file: string, options: DatabaseOptions): AsyncDatabase {
  const { wait_ms: defaultWait = WAIT_MILLISECONDS, durable = true } = options;
  const { sql, transaction, close } = lazyDatabase(file, { ...options, wait_ms: 0 });
  // A commit that is not synced is too cheap to wait for.
  const schedule = durable ? gather : setImmediate;
  let queue: Change[] = [];
  let isScheduled = false;

  /** Commits up to `count` changes from the head of the queue. Throws if the database is locked. */
  function commit(count: number): void {
    const results: unknown[] = [];
    try {
      transaction(() => {
        const until = performance.now() + MAX_GROUP_MILLISECONDS;
        for (const { work } of queue.slice(0, count)) {
          results.push(work());
          if (performance.now() > until) break;
        }
      });
    } catch (error) {
      if (isBusy(error)) throw error;
      // One change may be the cause, as when it alone does not fit on the disk, so each is tried by itself.
      if (count === 1) queue.shift()?.reject(error);
      else for (let left = Math.min(count, results.length + 1); left > 0; left--) commit(1);
      return;
    }
    for (const [index, { resolve }] of queue.splice(0, results.length).entries()) resolve(results[index]);
  }

  function rejectDue(error: unknown, now: number): void {
    for (const { deadline, reject } of queue) if (deadline <= now) reject(error);
    queue = queue.filter(({ deadline }) => deadline > now);
  }

  function flush(lockedSince = performance.now()): void {
    try {
      if (queue.length > 0) commit(queue.length);
      isScheduled = queue.length > 0;
      if (isScheduled) setImmediate(flush);
    } catch (error) {
      rejectDue(error, performance.now());
      setTimeout(flush, retryDelay(lockedSince), lockedSince);
    }
  }

  return {
    sql,
    read: (work) => whenUnlocked(work, defaultWait),
    write: (work, { wait_ms = defaultWait } = {}) =>
      new Promise((resolve, reject) => {
        queue.push({ work, deadline: performance.now() + wait_ms, resolve, reject });
        if (!isScheduled) schedule(flush);
        isScheduled = true;
      }),
    close() {
      try {
        while (queue.length > 0) commit(queue.length);
      } catch (error) {
        rejectDue(error, Number.POSITIVE_INFINITY);
      }
      close();
    },
  };
}
