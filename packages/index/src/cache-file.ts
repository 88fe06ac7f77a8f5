import { toFailure } from "@toolrail/error-shape";
import { type Database, deleteDatabase, explained, openDatabase } from "@toolrail/sqlite";
import { statOf } from "./stamp.ts";

/**
 * A database that can always be made again. It is opened on first use, made anew if it is damaged or deleted, and kept
 * in memory once its disk proves full or read-only. `prepare` makes what its users work with.
 */
export function cacheFile<Connection>(file: string, tables: string, prepare: (database: Database) => Connection) {
  let current: { database: Database; connection: Connection; inode: number | undefined } | undefined;
  let isInMemory = false;

  function open() {
    const database = openDatabase(isInMemory ? ":memory:" : file, { migrations: [tables], durable: false });
    try {
      return { database, connection: prepare(database), inode: statOf(file)?.ino };
    } catch (error) {
      database.close();
      throw error;
    }
  }

  function close(): void {
    current?.database.close();
    current = undefined;
  }

  /** Gets out of the way of what `error` reports, and says whether it could. */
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
      // Another use may have met the fault first, and closed the database under this one.
      const isMended = used && current && current !== used;
      if (triesLeft === 1 || !(isMended || recoverFrom(error))) throw error;
      return use(work, triesLeft - 1);
    }
  }

  return {
    use,
    close,
    /** Lets go of a file that has been deleted or replaced, so that processes share one database again. */
    followFile() {
      if (current && !isInMemory && current.inode !== statOf(file)?.ino) close();
    },
  };
}
