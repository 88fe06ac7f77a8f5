import { closeSync, mkdirSync, openSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { checkOptions, type OptionRules, storageError, toFailure } from "@toolrail/error-shape";
import type Sqlite from "better-sqlite3";
import { connect } from "./driver.ts";
import { damaged, errorCode, explained, tooNew } from "./errors.ts";

export const WAIT_MILLISECONDS = 30_000;
const MAX_IDLE_LOG_BYTES = 16 * 2 ** 20;
const MIN_PAGE_BYTES = 512;

/** An open better-sqlite3 database. */
export type Database = Sqlite.Database;

/** How to open a database. */
export type DatabaseOptions = {
  /** SQL scripts, oldest first. The file's version is how many have run, so only ever add to the end. */
  migrations: readonly string[];
  /**
   * Whether a commit survives a power cut (the default). Turn it off only for what can be lost: such a file is also
   * started afresh if it is found damaged.
   */
  durable?: boolean;
  /** How long to wait for another process's lock. 30,000 by default. */
  wait_ms?: number;
};

const OPTIONS: OptionRules<DatabaseOptions> = { migrations: "strings", durable: "boolean", wait_ms: "number" };

/**
 * Opens or creates a database that many processes can share, private to the user, and brings it up to date. It throws
 * `DATA_TOO_NEW`, `DATA_DAMAGED` or `STORAGE_UNAVAILABLE`, and then leaves the file as it was.
 *
 * @example
 * const database = openDatabase("notes.db", { migrations: ["CREATE TABLE notes (text TEXT)"] });
 */
export function openDatabase(file: string, options: DatabaseOptions): Database {
  checkOptions(options, OPTIONS, "options");
  const { migrations, durable = true, wait_ms = WAIT_MILLISECONDS } = options;
  try {
    return open(file, { migrations, durable, wait_ms });
  } catch (error) {
    if (durable || toFailure(error).error.code !== "DATA_DAMAGED") throw error;
    deleteDatabase(file);
    return open(file, { migrations, durable, wait_ms });
  }
}

/** Deletes a database with its side files. */
export function deleteDatabase(file: string): void {
  for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true });
}

/** How many migrations have run. It throws if that is more than this release has. */
function readVersion(database: Database, file: string, newest: number): number {
  return checkVersion(Number(database.pragma("user_version", { simple: true })), file, newest);
}

/** Returns `version`, or throws if a later release wrote it. */
export function checkVersion(version: number, file: string, newest: number): number {
  if (version > newest) throw tooNew(file, version, newest);
  return version;
}

function open(file: string, { migrations, durable, wait_ms }: Required<DatabaseOptions>): Database {
  let database: Database | undefined;
  try {
    if (file !== ":memory:") prepareFile(file, migrations.length, wait_ms);
    database = connect(file, { timeout: wait_ms });
    const isCurrent = readVersion(database, file, migrations.length) === migrations.length;
    enableWal(database, wait_ms);
    database.pragma(`synchronous = ${durable ? "FULL" : "NORMAL"}`);
    // On macOS a plain fsync leaves the data in the drive's cache.
    database.pragma(`fullfsync = ${durable ? "ON" : "OFF"}`);
    database.pragma("foreign_keys = ON");
    // The log would otherwise keep the size of the largest commit.
    database.pragma(`journal_size_limit = ${MAX_IDLE_LOG_BYTES}`);
    if (!isCurrent) migrate(database, file, migrations);
    return database;
  } catch (error) {
    database?.close();
    throw error instanceof Error && "syscall" in error ? storageError(errorCode(error), file) : explained(error, file);
  }
}

/** Creates the file if it is missing. Rejects a damaged or newer file here, because opening it for writing would change it. */
function prepareFile(file: string, newest: number, wait_ms: number): void {
  // Check the log first, because a process that is creating the database writes the main file before it.
  const hasLog = Boolean(statSync(`${file}-wal`, { throwIfNoEntry: false })?.size);
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // SQLite gives its side files the mode of the main one.
    closeSync(openSync(file, "a", 0o600));
  } else if (hasLog ? found.size === 0 : found.isFile() && found.size % MIN_PAGE_BYTES !== 0) {
    // SQLite would delete the log of an empty file, and read what is cut from a page as zeros.
    throw damaged(file);
  } else if (hasLog) {
    // Closing a connection that can write would move the log into the file.
    const reader = connect(file, { readonly: true, timeout: wait_ms });
    try {
      readVersion(reader, file, newest);
    } finally {
      reader.close();
    }
  }
}

/** The switch to WAL ignores the busy time-out, so processes that create a database together must retry it. */
function enableWal(database: Database, wait_ms: number): void {
  const deadline = Date.now() + wait_ms;
  for (;;) {
    try {
      database.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if (!errorCode(error).startsWith("SQLITE_BUSY") || Date.now() >= deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

export function migrate(database: Database, file: string, migrations: readonly string[]): void {
  const run = database.transaction(() => {
    // Read again under the write lock: another process may have just migrated.
    for (const script of migrations.slice(readVersion(database, file, migrations.length))) database.exec(script);
    database.pragma(`user_version = ${migrations.length}`);
  });
  run.immediate();
}
