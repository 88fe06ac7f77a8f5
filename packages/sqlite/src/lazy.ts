import { readFileSync, statSync } from "node:fs";
import { toFailure } from "@toolrail/error-shape";
import type Sqlite from "better-sqlite3";
import { connect } from "./driver.ts";
import { explained, isBusy, isCorruption } from "./errors.ts";
import { checkVersion, type Database, type DatabaseOptions, deleteDatabase, migrate, openDatabase } from "./open.ts";

/** The header's two bytes that choose between a rollback journal (1) and WAL mode (2). */
const MODE_OFFSET = 18;

/**
 * A database that is opened by its first statement. What it throws about the file or the disk names the file. On a full
 * or read-only disk it can still be read.
 */
export type LazyDatabase = {
  /** The statement for this text, prepared once. */
  sql<Row = unknown>(text: string): Pick<Sqlite.Statement<unknown[], Row>, "get" | "all" | "run" | "iterate">;
  /** Runs `work` under the write lock, all or nothing. */
  transaction<Result>(work: () => Result): Result;
  close(): void;
};

/** Opens a database at its first statement, so that a process that never uses it loads nothing and creates no file. */
export function lazyDatabase(file: string, options: DatabaseOptions): LazyDatabase {
  let database: Database | undefined;
  const statements = new Map<string, Sqlite.Statement>();
  let runLocked: ((work: () => unknown) => unknown) | undefined;
  const copy = copyInMemory(file, options.migrations);

  function close(): void {
    copy.close();
    database?.close();
    database = undefined;
    runLocked = undefined;
    statements.clear();
  }

  function use<Result>(work: (opened: Database) => Result): Result {
    try {
      database ??= openDatabase(file, options);
      copy.close();
      return work(database);
    } catch (error) {
      if (isCorruption(error) && options.durable === false) {
        close();
        deleteDatabase(file);
      }
      throw explained(error, file);
    }
  }

  function withStatement<Result>(text: string, work: (statement: Sqlite.Statement) => Result): Result {
    try {
      return use((opened) => {
        const statement = statements.get(text) ?? opened.prepare(text);
        statements.set(text, statement);
        return work(statement);
      });
    } catch (openError) {
      const cannotOpen = !database && !isBusy(openError) && toFailure(openError).error.code === "STORAGE_UNAVAILABLE";
      const statement = cannotOpen ? prepareOnCopy(text, openError) : undefined;
      if (!statement?.readonly) throw openError;
      return work(statement);
    }
  }

  function prepareOnCopy(text: string, openError: unknown): Sqlite.Statement | undefined {
    try {
      return copy.current()?.prepare(text);
    } catch (error) {
      throw error instanceof Error && "syscall" in error ? openError : explained(error, file);
    }
  }

  return {
    sql: <Row>(text: string) => ({
      get: (...values) => withStatement(text, (statement) => statement.get(...values) as Row | undefined),
      all: (...values) => withStatement(text, (statement) => statement.all(...values) as Row[]),
      run: (...values) => withStatement(text, (statement) => statement.run(...values)),
      iterate: (...values) => withStatement(text, (statement) => statement.iterate(...values) as IterableIterator<Row>),
    }),
    transaction: <Result>(work: () => Result) =>
      use((opened) => {
        runLocked ??= prepareTransaction(opened, file, options.migrations.length);
        return runLocked(work) as Result;
      }),
    close,
  };
}

function prepareTransaction(database: Database, file: string, newest: number) {
  const version = database.prepare<[], number>("PRAGMA user_version").pluck();
  return database.transaction((work: () => unknown) => {
    // A later release may have migrated the file since it was opened.
    checkVersion(version.get() ?? 0, file, newest);
    return work();
  }).immediate;
}

/**
 * Reads a database from a full or read-only disk, where WAL mode cannot create the side files that even a read needs.
 * `current` returns a copy in memory, reloaded if the file has changed. It returns undefined if the WAL holds newer data.
 */
function copyInMemory(file: string, migrations: readonly string[]) {
  let last: { database: Database; fileVersion: string } | undefined;

  function close(): void {
    last?.database.close();
    last = undefined;
  }

  function current(): Database | undefined {
    if (statSync(`${file}-wal`, { throwIfNoEntry: false })?.size) return undefined;
    const found = statSync(file, { throwIfNoEntry: false });
    const fileVersion = `${found?.ino} ${found?.size} ${found?.ctimeMs}`;
    if (last?.fileVersion === fileVersion) return last.database;
    close();
    const database = connect(found?.size ? readFileSync(file).fill(1, MODE_OFFSET, MODE_OFFSET + 2) : ":memory:", {});
    migrate(database, file, migrations);
    last = { database, fileVersion };
    return database;
  }

  return { current, close };
}
