import type Sqlite from "better-sqlite3";
import { type Database, type DatabaseOptions, openDatabase } from "./open.ts";

/** A database that is opened by its first statement. */
export type LazyDatabase = {
  /** The statement for this text, prepared once. */
  sql<Row = unknown>(text: string): Sqlite.Statement<unknown[], Row>;
  /** Runs `work` under the write lock, all or nothing. */
  transaction<Result>(work: () => Result): Result;
  close(): void;
};

/** For stores: a process that never uses one pays nothing for it, and creates no file. */
export function lazyDatabase(file: string, options: DatabaseOptions): LazyDatabase {
  let database: Database | undefined;
  const statements = new Map<string, Sqlite.Statement>();
  const opened = () => {
    database ??= openDatabase(file, options);
    return database;
  };
  return {
    sql<Row>(text: string) {
      const statement = statements.get(text) ?? opened().prepare(text);
      statements.set(text, statement);
      return statement as Sqlite.Statement<unknown[], Row>;
    },
    transaction: (work) => opened().transaction(work).immediate(),
    close() {
      database?.close();
      database = undefined;
      statements.clear();
    },
  };
}
