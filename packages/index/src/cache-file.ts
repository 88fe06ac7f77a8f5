import { toFailure } from "@toolrail/error-shape";
import { type Database, deleteDatabase, explained, isBusy, openDatabase, whenUnlocked } from "@toolrail/sqlite";
import { tryStat } from "./stamp.ts";

/** How long the event loop waits for another process's lock. After that, the wait goes on with a timer. */
const BLOCKING_MILLISECONDS = 20;
/** Beyond this, loading the files again in memory is better than waiting. */
const MAX_WAIT_MILLISECONDS = 10_000;

/**
 * Opens a cache database on first use. It is recreated if it is damaged or deleted, and kept in memory if its disk is
 * full or read-only, or another process keeps it locked. `prepare` builds the object that `use` passes to its callback.
 */
export function cacheFile<Connection>(file: string, tables: string, prepare: (database: Database) => Connection) {
  let current: { database: Database; connection: Connection; inode: number | undefined } | undefined;
  let isInMemory = false;

  function open() {
    const options = { migrations: [tables], durable: false, wait_ms: BLOCKING_MILLISECONDS };
    const database = openDatabase(isInMemory ? ":memory:" : file, options);
    try {
      return { database, connection: prepare(database), inode: tryStat(file)?.ino };
    } catch (error) {
      database.close();
      throw error;
    }
  }

  function close(): void {
    current?.database.close();
    current = undefined;
  }

  /** Tries to recover from `error` by deleting the file or moving to memory. Returns whether it could. */
  function recoverFrom(error: unknown): boolean {
    const { code } = toFailure(explained(error, file)).error;
    // Damage inside a row gets past SQLite, and shows when its JSON is parsed.
    const isDamaged = code === "DATA_DAMAGED" || error instanceof SyntaxError;
    if (isInMemory || (!isDamaged && code !== "STORAGE_UNAVAILABLE")) return false;
    close();
    try {
      if (isDamaged) deleteDatabase(file);
      else isInMemory = true;
    } catch {
      isInMemory = true;
    }
    return true;
  }

  /** Waits until the write lock is free, and returns whether it became so in time. */
  function waitForLock(): Promise<boolean> {
    const tryLock = () => {
      current ??= open();
      const { database } = current;
      database.pragma("busy_timeout = 0");
      try {
        database.exec("BEGIN IMMEDIATE; ROLLBACK");
        return true;
      } finally {
        database.pragma(`busy_timeout = ${BLOCKING_MILLISECONDS}`);
      }
    };
    return whenUnlocked(tryLock, MAX_WAIT_MILLISECONDS).catch(() => false);
  }

  /** Runs `work`, and if the file fails it, runs it again on an empty database. */
  async function use<Result>(
    work: (connection: Connection) => Result | Promise<Result>,
    triesLeft = 3,
  ): Promise<Result> {
    let used: typeof current;
    try {
      current ??= open();
      used = current;
      return await work(used.connection);
    } catch (error) {
      if (isBusy(error) && (await waitForLock())) return use(work, triesLeft);
      // Another caller may have hit the same error first, and replaced the database while this one was using it.
      const isReopened = used && current && current !== used;
      if (triesLeft === 1 || !(isReopened || recoverFrom(error))) throw error;
      return use(work, triesLeft - 1);
    }
  }

  return {
    use,
    close,
    /** Closes the database if its file was deleted or replaced, so that all processes share one database again. */
    followFile() {
      if (current && !isInMemory && current.inode !== tryStat(file)?.ino) close();
    },
  };
}
