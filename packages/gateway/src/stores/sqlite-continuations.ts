import { asyncDatabase } from "@toolrail/sqlite";
import { yieldIfBusy } from "@toolrail/workers";
import { type ContinuationStore, deserialize, MAX_CALLER_BYTES, serialize } from "./continuations.ts";

const MIGRATIONS = [
  `CREATE TABLE continuations (
     token TEXT PRIMARY KEY, caller TEXT NOT NULL, expires_at INTEGER NOT NULL, continuation TEXT NOT NULL
   ) STRICT;
   CREATE INDEX continuations_by_expiry ON continuations (expires_at);`,
  // `caller_bytes` is a running total of what the row's caller has stored, up to and including its `put`.
  `ALTER TABLE continuations ADD COLUMN caller_bytes INTEGER NOT NULL DEFAULT 0;
   CREATE INDEX continuations_by_caller ON continuations (caller, caller_bytes);`,
];

/** About a megabyte, so that no commit holds the event loop for long. */
const ROWS_PER_COMMIT = 32;

/** Continuations in a SQLite file, so that one process can continue from another's result. */
export function sqliteContinuations(file: string): ContinuationStore & { close(): void } {
  const { sql, read, write, close } = asyncDatabase(file, { migrations: MIGRATIONS, durable: false });
  return {
    async put(caller, byToken, seconds) {
      const { texts, bytes } = await serialize(caller, byToken);
      const rows = [...texts];
      const insertFrom = (start: number, total: number) => {
        const insert = sql("INSERT INTO continuations VALUES (?, ?, ?, ?, ?)");
        for (const [token, text] of rows.slice(start, start + ROWS_PER_COMMIT))
          insert.run(token, caller, Date.now() + seconds * 1000, text, total);
      };
      const total = await write(() => {
        sql("DELETE FROM continuations WHERE expires_at <= ?").run(Date.now());
        const stored = sql<{ bytes: number | null }>(
          "SELECT max(caller_bytes) AS bytes FROM continuations WHERE caller = ?",
        );
        const total = (stored.get(caller)?.bytes ?? 0) + bytes;
        sql("DELETE FROM continuations WHERE caller = ? AND caller_bytes <= ?").run(caller, total - MAX_CALLER_BYTES);
        insertFrom(0, total);
        return total;
      });
      for (let start = ROWS_PER_COMMIT; start < rows.length; start += ROWS_PER_COMMIT) {
        await yieldIfBusy(caller);
        await write(() => insertFrom(start, total));
      }
    },
    async get(caller, token) {
      const select = sql<{ continuation: string }>(
        "SELECT continuation FROM continuations WHERE token = ? AND caller = ? AND expires_at > ?",
      );
      const row = await read(() => select.get(token, caller, Date.now()));
      return row && deserialize(row.continuation);
    },
    close,
  };
}
