import { existsSync } from "node:fs";
import { asyncDatabase } from "@toolrail/sqlite";
import { CACHE_LIMITS, type CacheStore } from "./cache.ts";

const MIGRATIONS = [
  `CREATE TABLE generations (namespace TEXT PRIMARY KEY, generation INTEGER NOT NULL) STRICT;
   CREATE TABLE replies (
     key TEXT NOT NULL UNIQUE, namespace TEXT NOT NULL, stored_at INTEGER NOT NULL, expires_at INTEGER NOT NULL,
     bytes INTEGER NOT NULL, reply TEXT NOT NULL
   ) STRICT;
   CREATE INDEX replies_by_namespace ON replies (namespace);`,
  // A reply may now be encrypted, which an older release would take for an empty one.
  "",
];

const EVICT = `DELETE FROM replies WHERE expires_at <= ? OR rowid IN (
  SELECT id FROM (
    SELECT rowid AS id, count(*) OVER newer AS replies, sum(bytes) OVER newer AS bytes
    FROM replies WINDOW newer AS (ORDER BY rowid DESC)
  ) WHERE replies > ${CACHE_LIMITS.replies} OR bytes > ${CACHE_LIMITS.bytes})`;

/** A read goes on without the cache if it stays locked for this long. */
const BRIEFLY = { wait_ms: 1000 };

/** A cache in a SQLite file, so that one process's read serves another, and one's write drops it for all. */
export function sqliteCache(file: string): CacheStore & { close(): void } {
  const { sql, read, write, close } = asyncDatabase(file, { migrations: MIGRATIONS, durable: false });
  const generationOf = (namespace: string) =>
    sql<{ generation: number }>("SELECT generation FROM generations WHERE namespace = ?").get(namespace)?.generation;

  const find = (namespace: string, key: string) => {
    const [generation, now] = [generationOf(namespace), Date.now()];
    const row = sql<{ reply: string; stored_at: number }>(
      "SELECT reply, stored_at FROM replies WHERE key = ? AND stored_at <= ? AND expires_at > ?",
    ).get(key, now, now);
    return { generation, ...(row && { hit: { reply: JSON.parse(row.reply), age_ms: now - row.stored_at } }) };
  };

  return {
    async get(namespace, key) {
      const { generation, ...found } = await read(() => find(namespace, key));
      if (generation !== undefined) return { generation, ...found };
      return write(() => {
        sql("INSERT OR IGNORE INTO generations VALUES (?, 0)").run(namespace);
        return { generation: generationOf(namespace) ?? 0 };
      }, BRIEFLY);
    },
    async put({ namespace, key, generation, reply, seconds }) {
      const [text, now] = [JSON.stringify(reply), Date.now()];
      await write(() => {
        if (generation !== generationOf(namespace)) return;
        const insert = sql("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?)");
        insert.run(key, namespace, now, Math.round(now + seconds * 1000), Buffer.byteLength(text), text);
        sql(EVICT).run(now);
      }, BRIEFLY);
    },
    async drop(namespace) {
      // `get` comes before every cached read, so a write can skip this in a namespace that was never cached.
      if (!existsSync(file) || (await read(() => generationOf(namespace))) === undefined) return;
      await write(() => {
        sql("UPDATE generations SET generation = generation + 1 WHERE namespace = ?").run(namespace);
        sql("DELETE FROM replies WHERE namespace = ?").run(namespace);
      });
    },
    close,
  };
}
