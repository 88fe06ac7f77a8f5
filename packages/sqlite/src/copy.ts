import { readFileSync, statSync } from "node:fs";
import { connect } from "./driver.ts";
import { type Database, migrate } from "./open.ts";

/** The header's two bytes that choose between a rollback journal (1) and WAL mode (2). */
const MODE_AT = 18;

/**
 * For a file that cannot be opened: even to read, WAL mode makes side files, which a full or read-only disk refuses.
 * `current` gives a copy in memory, made again if the file has changed; or nothing if a copy would not be the whole truth.
 */
export function copyInMemory(file: string, migrations: readonly string[]) {
  let last: { database: Database; stamp: string } | undefined;

  function close(): void {
    last?.database.close();
    last = undefined;
  }

  function current(): Database | undefined {
    if (statSync(`${file}-wal`, { throwIfNoEntry: false })?.size) return undefined;
    const found = statSync(file, { throwIfNoEntry: false });
    const stamp = `${found?.ino} ${found?.size} ${found?.ctimeMs}`;
    if (last?.stamp === stamp) return last.database;
    close();
    const database = connect(found?.size ? readFileSync(file).fill(1, MODE_AT, MODE_AT + 2) : ":memory:", {});
    migrate(database, file, migrations);
    last = { database, stamp };
    return database;
  }

  return { current, close };
}
