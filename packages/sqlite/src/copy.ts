import { readFileSync, statSync } from "node:fs";
import { connect } from "./driver.ts";
import { type Database, migrate } from "./open.ts";

/** The header's two bytes that choose between a rollback journal (1) and WAL mode (2). */
const MODE_OFFSET = 18;

/**
 * Reads a database from a full or read-only disk, where WAL mode cannot create the side files that even a read needs.
 * `current` returns a copy in memory, reloaded if the file has changed. It returns undefined if the WAL holds newer data.
 */
export function copyInMemory(file: string, migrations: readonly string[]) {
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
