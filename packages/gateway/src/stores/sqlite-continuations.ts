import { lazyDatabase } from "@toolrail/sqlite";
import type { ContinuationStore } from "./continuations.ts";

const MIGRATIONS = [
  `CREATE TABLE continuations (
     token TEXT PRIMARY KEY, caller TEXT NOT NULL, expires_at INTEGER NOT NULL, continuation TEXT NOT NULL
   ) STRICT;
   CREATE INDEX continuations_by_expiry ON continuations (expires_at);`,
];

/** Continuations in a SQLite file, so that one process can continue from another's result. */
export function sqliteContinuations(file: string): ContinuationStore & { close(): void } {
  const { sql, transaction, close } = lazyDatabase(file, { migrations: MIGRATIONS, durable: false });
  return {
    async put(caller, byToken, seconds) {
      transaction(() => {
        sql("DELETE FROM continuations WHERE expires_at <= ?").run(Date.now());
        const insert = sql("INSERT INTO continuations VALUES (?, ?, ?, ?)");
        for (const [token, continuation] of byToken) {
          insert.run(token, caller, Date.now() + seconds * 1000, JSON.stringify(continuation));
        }
      });
    },
    async get(caller, token) {
      const row = sql<{ continuation: string }>(
        "SELECT continuation FROM continuations WHERE token = ? AND caller = ? AND expires_at > ?",
      ).get(token, caller, Date.now());
      return row && JSON.parse(row.continuation);
    },
    close,
  };
}
