import { lazyDatabase } from "@toolrail/sqlite";
import { STATES, type WriteRecord } from "./record.ts";
import type { LedgerStore, RecordQuery } from "./store.ts";

// Without the hint, the query planner would read all of the caller's identical writes, including settled ones.
const OPEN_DUPLICATE = `id = (SELECT id FROM writes INDEXED BY writes_open
  WHERE caller = ? AND fingerprint = ? AND state IN ('reserved', 'sent', 'unknown'))`;

const MIGRATIONS = [
  `CREATE TABLE writes (
     id TEXT PRIMARY KEY,
     caller TEXT NOT NULL,
     key TEXT,
     fingerprint TEXT NOT NULL,
     parent TEXT,
     state TEXT NOT NULL,
     revision INTEGER NOT NULL,
     prune_at INTEGER,
     record TEXT NOT NULL
   ) STRICT;
   CREATE UNIQUE INDEX writes_by_key ON writes (caller, key) WHERE key IS NOT NULL;
   CREATE INDEX writes_open ON writes (caller, fingerprint) WHERE state IN ('reserved', 'sent', 'unknown');
   CREATE INDEX writes_by_state ON writes (state, caller, id);
   CREATE INDEX writes_by_parent ON writes (parent) WHERE parent IS NOT NULL;
   CREATE INDEX writes_due ON writes (prune_at) WHERE prune_at IS NOT NULL;`,
  "CREATE INDEX writes_by_fingerprint ON writes (caller, fingerprint, id);",
  "CREATE INDEX writes_by_tool ON writes (iif(json_valid(record), record ->> 'tool', NULL), id);",
];

/** A ledger in a SQLite file that many processes can share. Each change is on disk before it resolves. */
export function sqliteLedgerStore(file: string): LedgerStore & { close(): void } {
  const { sql, transaction, close } = lazyDatabase(file, { migrations: MIGRATIONS });
  const select = (where: string, ...values: unknown[]): WriteRecord[] =>
    sql<{ record: string }>(`SELECT record FROM writes WHERE ${where}`)
      .all(...values)
      .map(({ record }) => JSON.parse(record));
  const byKey = (caller: string, key: string | undefined) => select("caller = ? AND key = ?", caller, key ?? null)[0];

  return {
    now: async () => Date.now(),
    insert: async (record, { unlessTwin }) =>
      transaction(() => {
        const { id, caller, key, fingerprint, parent, state, revision, prune_at } = record;
        const duplicates = unlessTwin ? select(OPEN_DUPLICATE, caller, fingerprint) : [];
        const existing = byKey(caller, key) ?? duplicates[0];
        if (existing) return existing;
        const row = [id, caller, key, fingerprint, parent, state, revision, prune_at, JSON.stringify(record)];
        sql("INSERT INTO writes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)").run(row);
        return undefined;
      }),
    get: async (id) => select("id = ?", id)[0],
    getByKey: async (caller, key) => byKey(caller, key),
    swap: async (id, revision, next) =>
      transaction(() => {
        if (next) {
          const update = sql(
            "UPDATE writes SET state = ?, revision = ?, prune_at = ?, record = ? WHERE id = ? AND revision = ?",
          );
          return update.run(next.state, next.revision, next.prune_at, JSON.stringify(next), id, revision).changes === 1;
        }
        const isDeleted = sql("DELETE FROM writes WHERE id = ? AND revision = ?").run(id, revision).changes === 1;
        if (isDeleted) sql("DELETE FROM writes WHERE parent = ?").run(id);
        return isDeleted;
      }),
    list: async (query) =>
      select(`${toWhereClause(query)} ORDER BY id DESC LIMIT @limit`, {
        ...query,
        states: JSON.stringify(query.states ?? STATES),
      }),
    due: async (now, limit) => select("prune_at <= ? ORDER BY prune_at LIMIT ?", now, limit),
    close,
  };
}

function toWhereClause({ caller, tool, fingerprint, states, parent, before, after }: RecordQuery): string {
  const conditions = [
    "TRUE",
    caller !== undefined && "caller = @caller",
    // SQLite calls deeply nested JSON invalid, and that must not fail a write.
    tool !== undefined && "iif(json_valid(record), record ->> 'tool', NULL) = @tool",
    fingerprint !== undefined && "fingerprint = @fingerprint",
    // Naming every state lets the index by state find a caller's newest rows too, which spares each write an index.
    (states || (caller !== undefined && tool === undefined)) && "state IN (SELECT value FROM json_each(@states))",
    parent === null && "parent IS NULL",
    parent && "parent = @parent",
    before !== undefined && "id < @before",
    after !== undefined && "id > @after",
  ];
  return conditions.filter(Boolean).join(" AND ");
}
