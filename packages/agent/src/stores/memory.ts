import { randomBytes } from "node:crypto";
import { failure } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import { lazyDatabase } from "@toolrail/sqlite";
import type { Advice } from "../advice.ts";

const MIGRATIONS = [
  `CREATE TABLE memories (
     number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, caller TEXT NOT NULL, run_id TEXT NOT NULL,
     text TEXT NOT NULL, created_at INTEGER NOT NULL, used_at INTEGER NOT NULL, UNIQUE (caller, text)
   ) STRICT;
   CREATE INDEX memories_by_use ON memories (used_at);
   CREATE VIRTUAL TABLE words USING fts5 (
     text, content = memories, content_rowid = number, tokenize = 'porter unicode61 remove_diacritics 2'
   );
   CREATE TRIGGER remembered AFTER INSERT ON memories BEGIN
     INSERT INTO words (rowid, text) VALUES (new.number, new.text);
   END;
   CREATE TRIGGER forgotten AFTER DELETE ON memories BEGIN
     INSERT INTO words (words, rowid, text) VALUES ('delete', old.number, old.text);
   END;`,
];

export const MAX_MEMORY_LENGTH = 1000;
const MAX_MEMORIES = 1000;
const MAX_RECALLED = 10;
const UNUSED_MILLISECONDS = 365 * 86_400_000;

/** A fact that an agent stored, and the run that stored it. */
export type Memory = { id: string; caller: string; run_id: string; at: string; text: string };

export type MemoryStore = ReturnType<typeof openMemory>;

const COLUMNS =
  "id, caller, run_id, strftime('%Y-%m-%dT%H:%M:%SZ', created_at / 1000, 'unixepoch') AS at, memories.text";

/** Opens the long-term memory store. Each caller has its own memories. */
export function openMemory(file: string, advice: Advice) {
  const { sql, transaction, close } = lazyDatabase(file, { migrations: MIGRATIONS });
  const current = <Value>(work: () => Value): Value =>
    transaction(() => {
      sql("DELETE FROM memories WHERE used_at < ?").run(Date.now() - UNUSED_MILLISECONDS);
      return work();
    });
  const newest = (caller: string | undefined, limit = -1) =>
    sql<Memory>(`SELECT ${COLUMNS} FROM memories WHERE caller = coalesce(?, caller) ORDER BY number DESC LIMIT ?`).all(
      caller,
      limit,
    );

  /** Searches by words. If nothing matches it searches by substring, for languages that put no spaces between words. */
  function matching(caller: string, words: string[]): Memory[] {
    const ranked = sql<Memory>(
      `SELECT ${COLUMNS} FROM words JOIN memories ON number = words.rowid WHERE words MATCH ? AND caller = ? ORDER BY rank LIMIT ?`,
    ).all(words.map((word) => `"${word}"`).join(" OR "), caller, MAX_RECALLED);
    if (ranked.length > 0) return ranked;
    return newest(caller)
      .filter(({ text }) => words.some((word) => text.includes(word)))
      .slice(0, MAX_RECALLED);
  }

  return {
    close,
    list: (caller?: string) => current(() => newest(caller)),

    /**
     * Adds a memory. The same text is stored once, so a resumed run can repeat the call. A full store refuses instead
     * of evicting.
     */
    add: ({ caller, run_id, text }: Omit<Memory, "id" | "at">): Result<{ id: string }> =>
      current(() => {
        if (!text.trim())
          return failure("INVALID_ARGUMENT", "text is empty", "Call again with the fact.", { path: "text" });
        const now = Date.now();
        const known = sql<{ id: string }>("UPDATE memories SET used_at = ? WHERE caller = ? AND text = ? RETURNING id");
        const data = known.get(now, caller, text);
        if (data) return { ok: true, data };
        if (sql("SELECT 1 FROM memories WHERE caller = ? LIMIT 1 OFFSET ?").get(caller, MAX_MEMORIES - 1)) {
          return failure(
            "MEMORY_FULL",
            `Memory holds ${MAX_MEMORIES} facts`,
            `Ask a person to ${advice.deleteMemories}.`,
          );
        }
        const id = `m_${randomBytes(6).toString("hex")}`;
        sql("INSERT INTO memories VALUES (NULL, ?, ?, ?, ?, ?, ?)").run(id, caller, run_id, text, now, now);
        return { ok: true, data: { id } };
      }),

    find: (caller: string, query: string): Pick<Memory, "at" | "text">[] =>
      current(() => {
        const words = query.match(/[\p{L}\p{N}\p{M}]+/gu);
        const found = words ? matching(caller, words) : newest(caller, MAX_RECALLED);
        for (const { id } of found) sql("UPDATE memories SET used_at = ? WHERE id = ?").run(Date.now(), id);
        return found.map(({ at, text }) => ({ at, text }));
      }),

    /** Deletes all of these memories, or none of them if an id is unknown. */
    delete: (ids: string[]): Result<{ deleted: number }> =>
      current(() => {
        const unknown = ids.find((id) => !sql("SELECT 1 FROM memories WHERE id = ?").get(id));
        if (unknown !== undefined) {
          const message = `There is no memory ${unknown.slice(0, 64)}, so none was deleted`;
          return failure("UNKNOWN_MEMORY", message, `${advice.listMemories} shows their ids.`);
        }
        const { changes } = sql("DELETE FROM memories WHERE id IN (SELECT value FROM json_each(?))").run(
          JSON.stringify(ids),
        );
        return { ok: true, data: { deleted: changes } };
      }),
  };
}
