import { asyncDatabase } from "@toolrail/sqlite";
import { evictReplies, type StoreOptions, selectOverLimit, serialize } from "./large-records.ts";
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
  // The index holds the summaries because a column after `record` cannot be reached without reading all of it.
  `ALTER TABLE writes ADD COLUMN reply_bytes INTEGER;
   ALTER TABLE writes ADD COLUMN summary TEXT;
   CREATE INDEX writes_large ON writes (caller, id, reply_bytes, summary) WHERE summary IS NOT NULL;`,
];

const LARGE = "FROM writes AS large INDEXED BY writes_large WHERE large.summary IS NOT NULL";
const SUMMARY = `coalesce((SELECT summary ${LARGE} AND large.caller = writes.caller AND large.id = writes.id), record)`;
const INSERT = "INSERT INTO writes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
const UPDATE = `UPDATE writes SET state = ?, revision = ?, prune_at = ?, record = ?, reply_bytes = ?, summary = ?
  WHERE id = ? AND revision = ?`;

/** A ledger in a SQLite file that many processes can share. Each change is on disk before it resolves. */
export function sqliteLedgerStore(file: string, options: StoreOptions = {}): LedgerStore & { close(): void } {
  const overLimit = selectOverLimit(`${LARGE} AND caller = ? AND reply_bytes IS NOT NULL`, options);
  const { sql, read, write, close } = asyncDatabase(file, { migrations: MIGRATIONS });
  const selectAs = (column: string, where: string, values: unknown[]): WriteRecord[] =>
    sql<{ json: string }>(`SELECT ${column} AS json FROM writes WHERE ${where}`)
      .all(...values)
      .map(({ json }) => JSON.parse(json));
  const select = (where: string, ...values: unknown[]) => selectAs("record", where, values);
  const byKey = (caller: string, key: string | undefined) => select("caller = ? AND key = ?", caller, key ?? null)[0];
  const evict = (caller: string) => evictReplies(store, () => read(() => sql<{ id: string }>(overLimit).all(caller)));

  function remove(id: string, revision: number): boolean {
    const isDeleted = sql("DELETE FROM writes WHERE id = ? AND revision = ?").run(id, revision).changes === 1;
    if (isDeleted) sql("DELETE FROM writes WHERE parent = ?").run(id);
    return isDeleted;
  }

  const store: LedgerStore = {
    now: async () => Date.now(),
    async insert(record, { unlessTwin }) {
      const { id, caller, key, fingerprint, parent, state, revision, prune_at } = record;
      const { text, reply_bytes, summary } = serialize(record);
      const row = [id, caller, key, fingerprint, parent, state, revision, prune_at, text, reply_bytes, summary];
      const existing = await write(() => {
        const found = byKey(caller, key) ?? (unlessTwin ? select(OPEN_DUPLICATE, caller, fingerprint)[0] : undefined);
        if (!found) sql(INSERT).run(row);
        return found;
      });
      if (reply_bytes) await evict(caller);
      return existing;
    },
    get: (id) => read(() => select("id = ?", id)[0]),
    getByKey: (caller, key) => read(() => byKey(caller, key)),
    async swap(id, revision, next) {
      if (!next) return write(() => remove(id, revision));
      const { text, reply_bytes, summary } = serialize(next);
      const row = [next.state, next.revision, next.prune_at, text, reply_bytes, summary, id, revision];
      const isSwapped = await write(() => sql(UPDATE).run(row).changes === 1);
      if (reply_bytes) await evict(next.caller);
      return isSwapped;
    },
    list: (query) =>
      read(() => selectAs(query.summaries ? SUMMARY : "record", toWhereClause(query), [toValues(query)])),
    async revisions(query) {
      // One JSON text crosses into JavaScript much sooner than a row for each record does.
      const listed = sql<{ json: string }>(`SELECT json_group_array(json_array(id, revision) ORDER BY id DESC) AS json
        FROM (SELECT id, revision FROM writes WHERE ${toWhereClause(query)})`);
      return JSON.parse((await read(() => listed.get(toValues(query))))?.json ?? "[]");
    },
    due: (now, limit) => read(() => selectAs(SUMMARY, "prune_at <= ? ORDER BY prune_at LIMIT ?", [now, limit])),
  };
  return { ...store, close };
}

const toValues = (query: RecordQuery) => ({ ...query, states: JSON.stringify(query.states ?? STATES) });

function toWhereClause({ caller, tool, fingerprint, states, parent, before, after }: RecordQuery): string {
  // Most writes have succeeded, so all callers' newest are found sooner by id. The plus sign rules out the index by state.
  const state = caller === undefined && states?.includes("succeeded") ? "+state" : "state";
  const conditions = [
    "TRUE",
    caller !== undefined && "caller = @caller",
    // SQLite calls deeply nested JSON invalid, and that must not fail a write.
    tool !== undefined && "iif(json_valid(record), record ->> 'tool', NULL) = @tool",
    fingerprint !== undefined && "fingerprint = @fingerprint",
    // Naming every state lets the index by state find a caller's newest rows too, which spares each write an index.
    (states || (caller !== undefined && tool === undefined)) && `${state} IN (SELECT value FROM json_each(@states))`,
    parent === null && "parent IS NULL",
    parent && "parent = @parent",
    before !== undefined && "id < @before",
    after !== undefined && "id > @after",
  ];
  return `${conditions.filter(Boolean).join(" AND ")} ORDER BY id DESC LIMIT @limit`;
}
