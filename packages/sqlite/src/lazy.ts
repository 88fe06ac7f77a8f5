import type Sqlite from "better-sqlite3";
import { explained, isCorruption } from "./faults.ts";
import { type Database, type DatabaseOptions, deleteDatabase, openDatabase, versionOf } from "./open.ts";

/** A database that is opened by its first statement. What it throws about the file or the disk names the file. */
export type LazyDatabase = {
  /** The statement for this text, prepared once. */
  sql<Row = unknown>(text: string): Pick<Sqlite.Statement<unknown[], Row>, "get" | "all" | "run" | "iterate">;
  /** Runs `work` under the write lock, all or nothing. */
  transaction<Result>(work: () => Result): Result;
  close(): void;
};

/** For stores: a process that never uses one pays nothing for it, and creates no file. */
export function lazyDatabase(file: string, options: DatabaseOptions): LazyDatabase {
  let database: Database | undefined;
  const statements = new Map<string, Sqlite.Statement>();

  function close(): void {
    database?.close();
    database = undefined;
    statements.clear();
  }

  function use<Result>(work: (opened: Database) => Result): Result {
    try {
      database ??= openDatabase(file, options);
      return work(database);
    } catch (error) {
      if (isCorruption(error) && options.durable === false) {
        close();
        deleteDatabase(file);
      }
      throw explained(error, file);
    }
  }

  return {
    sql<Row>(text: string) {
      const prepared = (opened: Database) => {
        if (!statements.has(text)) statements.set(text, opened.prepare(text));
        return statements.get(text) as Sqlite.Statement<unknown[], Row>;
      };
      return {
        get: (...values) => use((opened) => prepared(opened).get(...values)),
        all: (...values) => use((opened) => prepared(opened).all(...values)),
        run: (...values) => use((opened) => prepared(opened).run(...values)),
        iterate: (...values) => use((opened) => prepared(opened).iterate(...values)),
      };
    },
    transaction: (work) =>
      use((opened) =>
        opened
          .transaction(() => {
            // A later release may have migrated the file since it was opened.
            versionOf(opened, options.migrations.length);
            return work();
          })
          .immediate(),
      ),
    close,
  };
}
