import { existsSync } from "node:fs";
import { asyncDatabase } from "@toolrail/sqlite";
import type { ConnectionStore } from "./store.ts";

const MIGRATIONS = ["CREATE TABLE connections (id TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT"];

/** Connections in a SQLite file, which is made when the first one is stored. */
export function sqliteConnections(file: string): ConnectionStore & { close(): void } {
  const { sql, read, write, close } = asyncDatabase(file, { migrations: MIGRATIONS });
  return {
    async get(id) {
      if (!existsSync(file)) return undefined;
      return read(() => sql<{ record: string }>("SELECT record FROM connections WHERE id = ?").get(id)?.record);
    },
    put: (id, record) => write(() => void sql("INSERT OR REPLACE INTO connections VALUES (?, ?)").run(id, record)),
    async ids() {
      if (!existsSync(file)) return [];
      const rows = await read(() => sql<{ id: string }>("SELECT id FROM connections ORDER BY id").all());
      return rows.map(({ id }) => id);
    },
    swap: (id, expected, next) =>
      write(() => {
        if (expected === undefined)
          return sql("INSERT OR IGNORE INTO connections VALUES (?, ?)").run(id, next).changes === 1;
        const { changes } =
          next === undefined
            ? sql("DELETE FROM connections WHERE id = ? AND record = ?").run(id, expected)
            : sql("UPDATE connections SET record = ? WHERE id = ? AND record = ?").run(next, id, expected);
        return changes === 1;
      }),
    close,
  };
}
