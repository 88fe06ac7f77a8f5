import { closeSync, existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type BetterSqlite from "better-sqlite3";

// Required, since importing CommonJS makes Node parse it first to find its exports, which adds 5 ms to every command.
const Sqlite: typeof BetterSqlite = createRequire(import.meta.url)("better-sqlite3");

const BUSY_MILLISECONDS = 30_000;

/** An open better-sqlite3 database. */
export type Database = BetterSqlite.Database;

/** How to open a database. */
export type DatabaseOptions = {
  /** SQL scripts, oldest first. The file's version is how many have run, so only ever add to the end. */
  migrations: readonly string[];
  /**
   * Whether a commit survives a power cut (the default). Turn it off only for what can be lost: such a file is also
   * started afresh if it is found damaged on opening.
   */
  durable?: boolean;
};

/** Opens or creates a database that many processes can share, private to the user, and brings it up to date. */
export function openDatabase(file: string, { migrations, durable = true }: DatabaseOptions): Database {
  try {
    return open(file, migrations, durable);
  } catch (error) {
    if (!isCorruption(error)) throw error;
    if (durable)
      throw new ToolrailError(
        "DATA_DAMAGED",
        `${file} is damaged`,
        "Restore it from a backup. It has not been changed.",
      );
    deleteDatabase(file);
    return open(file, migrations, durable);
  }
}

/** Deletes a database with its side files. */
export function deleteDatabase(file: string): void {
  for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true });
}

function open(file: string, migrations: readonly string[], durable: boolean): Database {
  if (file !== ":memory:" && !existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // SQLite gives its side files the mode of the main one.
    closeSync(openSync(file, "a", 0o600));
  }
  const database = new Sqlite(file, { timeout: BUSY_MILLISECONDS });
  try {
    const isCurrent = versionOf(database, migrations.length) === migrations.length;
    enableWal(database);
    database.pragma(`synchronous = ${durable ? "FULL" : "NORMAL"}`);
    // On macOS a plain fsync leaves the data in the drive's cache.
    database.pragma(`fullfsync = ${durable ? "ON" : "OFF"}`);
    database.pragma("foreign_keys = ON");
    if (!isCurrent) migrate(database, migrations);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Whether `error` says that a database file is damaged. */
export function isCorruption(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(error.code);
}

function versionOf(database: Database, newest: number): number {
  const version = Number(database.pragma("user_version", { simple: true }));
  if (version <= newest) return version;
  throw new ToolrailError(
    "DATA_TOO_NEW",
    `${database.name} has format version ${version}, and this release reads up to ${newest}`,
    "Upgrade Toolrail. The file has not been changed.",
  );
}

/** The switch to WAL ignores the busy time-out, so processes that create a database together must retry it. */
function enableWal(database: Database): void {
  const deadline = Date.now() + BUSY_MILLISECONDS;
  for (;;) {
    try {
      database.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith("SQLITE_BUSY");
      if (!isBusy || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

function migrate(database: Database, migrations: readonly string[]): void {
  const run = database.transaction(() => {
    // Read again under the write lock: another process may have just migrated.
    for (const script of migrations.slice(versionOf(database, migrations.length))) database.exec(script);
    database.pragma(`user_version = ${migrations.length}`);
  });
  run.immediate();
}
