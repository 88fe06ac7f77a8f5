import { asyncDatabase } from "@toolrail/sqlite";
import type { GuardStore, Streak } from "./store.ts";

const MIGRATIONS = [
  `CREATE TABLE streaks (
     id TEXT PRIMARY KEY, scopes TEXT NOT NULL, version TEXT NOT NULL, signature TEXT NOT NULL,
     error TEXT NOT NULL, count INTEGER NOT NULL, until INTEGER NOT NULL
   ) STRICT;
   CREATE INDEX streaks_by_expiry ON streaks (until);`,
];

/** A call goes on without the guard if its store stays locked for this long. */
const WAIT_MILLISECONDS = 1000;
const IN_SCOPE = "FROM streaks WHERE ? IN (SELECT value FROM json_each(scopes))";

/** Streaks in a SQLite file, so that the guard holds across processes. */
export function sqliteGuardStore(file: string): GuardStore & { close(): void } {
  const { sql, read, write, close } = asyncDatabase(file, {
    migrations: MIGRATIONS,
    durable: false,
    wait_ms: WAIT_MILLISECONDS,
  });
  return {
    async get(id) {
      const select = sql<Omit<Streak, "error" | "scopes"> & { error: string; scopes: string }>(
        `SELECT scopes, version, signature, error, count, (until - @now) / 1000.0 AS seconds_left
         FROM streaks WHERE id = @id AND until > @now`,
      );
      const row = await read(() => select.get({ id, now: Date.now() }));
      return row && { ...row, scopes: JSON.parse(row.scopes), error: JSON.parse(row.error) };
    },
    async add(id, { scopes, version, signature, error, seconds_left }) {
      await write(() => {
        sql("DELETE FROM streaks WHERE until <= ?").run(Date.now());
        sql(
          `INSERT INTO streaks VALUES (@id, @scopes, @version, @signature, @error, 1, @until)
           ON CONFLICT DO UPDATE SET count = iif(version = @version AND signature = @signature, count + 1, 1),
             version = @version, signature = @signature, error = @error, until = @until`,
        ).run({
          id,
          scopes: JSON.stringify(scopes),
          version,
          signature,
          error: JSON.stringify(error),
          until: Math.ceil(Date.now() + seconds_left * 1000),
        });
      });
    },
    clear: async (id) => void (await write(() => sql("DELETE FROM streaks WHERE id = ?").run(id))),
    async clearScope(scope) {
      // This follows every write and seldom finds anything, so it looks before it takes the write lock.
      if (await read(() => sql(`SELECT 1 ${IN_SCOPE}`).get(scope)))
        await write(() => sql(`DELETE ${IN_SCOPE}`).run(scope));
    },
    close,
  };
}
