import { asyncDatabase } from "@toolrail/sqlite";
import type { ActivityStore, MarkedCaller } from "./activity.ts";

const MIGRATIONS = [
  `CREATE TABLE counted_writes (caller TEXT NOT NULL, expires_at REAL NOT NULL) STRICT;
   CREATE INDEX counted_writes_by_caller ON counted_writes (caller);
   CREATE INDEX counted_writes_by_expiry ON counted_writes (expires_at);
   CREATE TABLE untrusted_callers (caller TEXT PRIMARY KEY, expires_at REAL NOT NULL) STRICT;`,
];

const COUNT = `INSERT INTO counted_writes SELECT @caller, @expires
  WHERE (SELECT count(*) FROM counted_writes WHERE caller = @caller) < @limit`;
const WRITES = `SELECT (expires_at - @now) / 1000 AS seconds FROM counted_writes
  WHERE caller = @caller AND expires_at > @now ORDER BY expires_at`;
const MARK = `INSERT INTO untrusted_callers VALUES (?, ?)
  ON CONFLICT DO UPDATE SET expires_at = max(expires_at, excluded.expires_at)`;
const MARKED = `SELECT caller, (expires_at - @now) / 1000 AS seconds FROM untrusted_callers
  WHERE caller = coalesce(@caller, caller) AND expires_at > @now ORDER BY caller`;

/** Activity in a SQLite file, so that every process of a home sees it. */
export function sqliteActivity(file: string): ActivityStore & { close(): void } {
  const { sql, read, write, close } = asyncDatabase(file, { migrations: MIGRATIONS });
  return {
    countWrite: (caller, limit, seconds) =>
      write(() => {
        sql("DELETE FROM counted_writes WHERE expires_at <= ?").run(Date.now());
        return sql(COUNT).run({ caller, limit, expires: Date.now() + seconds * 1000 }).changes === 1;
      }),
    writes: (caller) =>
      read(() =>
        sql<{ seconds: number }>(WRITES)
          .all({ caller, now: Date.now() })
          .map(({ seconds }) => seconds),
      ),
    markUntrusted: (caller, seconds) =>
      write(() => {
        sql("DELETE FROM untrusted_callers WHERE expires_at <= ?").run(Date.now());
        sql(MARK).run(caller, Date.now() + seconds * 1000);
      }),
    clearUntrusted: (caller) => write(() => void sql("DELETE FROM untrusted_callers WHERE caller = ?").run(caller)),
    untrusted: (caller) => read(() => sql<MarkedCaller>(MARKED).all({ caller: caller ?? null, now: Date.now() })),
    close,
  };
}
