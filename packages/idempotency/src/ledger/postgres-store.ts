import { grouped, type Postgres, type Query, verbatim } from "@toolrail/postgres";
import { evictReplies, type Serialized, type StoreOptions, selectOverLimit, serialize } from "./large-records.ts";
import type { WriteRecord } from "./record.ts";
import type { LedgerStore, RecordQuery } from "./store.ts";

const MIGRATIONS = [
  `CREATE TABLE toolrail_writes (
     id text COLLATE "C" PRIMARY KEY,
     caller text COLLATE "C" NOT NULL,
     key text COLLATE "C",
     fingerprint text COLLATE "C" NOT NULL,
     parent text COLLATE "C",
     state text NOT NULL,
     revision integer NOT NULL,
     prune_at float8,
     record text NOT NULL
   );
   CREATE UNIQUE INDEX ON toolrail_writes (caller, key) WHERE key IS NOT NULL;
   CREATE INDEX ON toolrail_writes (caller, fingerprint) WHERE state IN ('reserved', 'sent', 'unknown');
   CREATE INDEX ON toolrail_writes (caller, id);
   CREATE INDEX ON toolrail_writes (state, id);
   CREATE INDEX ON toolrail_writes (parent) WHERE parent IS NOT NULL;
   CREATE INDEX ON toolrail_writes (prune_at) WHERE prune_at IS NOT NULL;`,
  "CREATE INDEX toolrail_writes_by_fingerprint ON toolrail_writes (caller, fingerprint, id);",
  `CREATE INDEX toolrail_writes_by_tool ON toolrail_writes (split_part(split_part(record, '"tool":"', 2), '"', 1), id);`,
  // A replica of an older release leaves a summary as it was, so it counts only at the revision that it was made from.
  `ALTER TABLE toolrail_writes ADD COLUMN reply_bytes integer, ADD COLUMN summary text, ADD COLUMN summary_revision integer;
   CREATE INDEX toolrail_writes_large ON toolrail_writes (caller, id) WHERE reply_bytes IS NOT NULL;`,
];

// PostgreSQL cannot parse JSON that holds NUL. A record names its own tool before any other.
const TOOL = `split_part(split_part(record, '"tool":"', 2), '"', 1)`;
const BY_KEY = "caller = $1 AND key = $2";
const OPEN_DUPLICATE = "caller = $1 AND fingerprint = $2 AND state IN ('reserved', 'sent', 'unknown') LIMIT 1";
const SUMMARY = "coalesce(CASE WHEN summary_revision = revision THEN summary END, record)";
// Keys are inserted in order, so that two groups with keys in common cannot deadlock.
const INSERT = `INSERT INTO toolrail_writes
  SELECT *, revision FROM unnest(
    $1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::integer[], $8::float8[], $9::text[],
    $10::integer[], $11::text[]
  ) AS added (id, caller, key, fingerprint, parent, state, revision) ORDER BY caller, key, id
  ON CONFLICT DO NOTHING RETURNING id`;
const UPDATE = `UPDATE toolrail_writes AS old SET state = next.state, revision = next.revision, prune_at = next.prune_at,
    record = next.record, reply_bytes = next.reply_bytes, summary = next.summary, summary_revision = next.revision
  FROM unnest($1::text[], $2::integer[], $3::text[], $4::integer[], $5::float8[], $6::text[], $7::integer[], $8::text[])
    WITH ORDINALITY AS next (id, expected, state, revision, prune_at, record, reply_bytes, summary, position)
  WHERE old.id = next.id AND old.revision = next.expected`;
const UPDATE_ONE = `${UPDATE} RETURNING position::integer`;
// A group never waits for a row while it holds others, which could deadlock.
const UPDATE_UNLOCKED = `${UPDATE}
  AND old.id = ANY (ARRAY(SELECT id FROM toolrail_writes WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED))
  RETURNING position::integer`;
const DELETE = `WITH deleted AS (DELETE FROM toolrail_writes WHERE id = $1 AND revision = $2 RETURNING id),
  ops AS (DELETE FROM toolrail_writes WHERE parent IN (SELECT id FROM deleted))
  SELECT id FROM deleted`;
// Each statement is planned with its values, so a filter that is not given costs nothing.
const LISTED = `($1::text IS NULL OR caller = $1) AND ($2::text[] IS NULL OR state = ANY ($2))
  AND ($3::text IS NULL OR parent = $3) AND (NOT $4 OR parent IS NULL)
  AND ($5::text IS NULL OR id < $5) AND ($6::text IS NULL OR id > $6)
  AND ($8::text IS NULL OR fingerprint = $8) AND ($9::text IS NULL OR ${TOOL} = $9) ORDER BY id DESC LIMIT $7`;

type Row = Serialized & { record: WriteRecord };
type Update = Row & { id: string; expected: number };

/**
 * A ledger in PostgreSQL that many machines can share. Each change is committed before it resolves, and concurrent ones
 * share a statement.
 */
export function postgresLedgerStore(postgres: Postgres, options: StoreOptions = {}): LedgerStore {
  const overLimit = selectOverLimit("FROM toolrail_writes WHERE caller = $1 AND reply_bytes IS NOT NULL", options);
  const { query, exclusively, now } = postgres.tables("ledger", MIGRATIONS);
  const addInGroup = grouped((rows: Row[]) => add(query, rows));
  const updateInGroup = grouped((updates: Update[]) => update(query, updates));
  const evict = (caller: string) => evictReplies(store, () => query(overLimit, caller));

  function insertUnlessDuplicate(row: Row): Promise<WriteRecord | undefined> {
    const { caller, key, fingerprint } = row.record;
    // No unique index can do this, because duplicates with keys are allowed.
    return exclusively([caller, fingerprint], async (locked) => {
      const [duplicate] = await select(locked, OPEN_DUPLICATE, caller, fingerprint);
      return duplicate ? ((await select(locked, BY_KEY, caller, key))[0] ?? duplicate) : insert(locked, row);
    });
  }

  const store: LedgerStore = {
    isRemote: true,
    now,
    async insert(record, { unlessTwin }) {
      const row = { record, ...serialize(record) };
      const existing = await (unlessTwin
        ? insertUnlessDuplicate(row)
        : insert(query, row, row.isLarge ? undefined : addInGroup));
      if (row.reply_bytes) await evict(record.caller);
      return existing;
    },
    get: async (id) => (await select(query, "id = $1", id))[0],
    getByKey: async (caller, key) => (await select(query, BY_KEY, caller, key))[0],
    async swap(id, expected, record) {
      if (!record) return (await query(DELETE, id, expected)).length === 1;
      const row = { id, expected, record, ...serialize(record) };
      // A group skips a row that is locked, so only a statement of its own shows that the swap has lost.
      const isSwapped = (!row.isLarge && (await updateInGroup(row))) || (await update(query, [row])).includes(true);
      if (row.reply_bytes) await evict(record.caller);
      return isSwapped;
    },
    list: (wanted) => selectAs(query, wanted.summaries ? SUMMARY : "record", LISTED, toListedValues(wanted)),
    async revisions(wanted) {
      const text = `SELECT id, revision FROM toolrail_writes WHERE ${LISTED}`;
      const rows = await query<{ id: string; revision: number }>(text, ...toListedValues(wanted));
      return rows.map(({ id, revision }) => [id, revision]);
    },
    due: (time, limit) => selectAs(query, SUMMARY, "prune_at <= $1 ORDER BY prune_at LIMIT $2", [time, limit]),
  };
  return store;
}

function toListedValues({ caller, tool, fingerprint, states, parent, before, after, limit }: RecordQuery): unknown[] {
  return [caller, states, parent, parent === null, before, after, limit, fingerprint, tool];
}

async function selectAs(query: Query, column: string, where: string, values: unknown[]): Promise<WriteRecord[]> {
  const rows = await query<{ json: string }>(`SELECT ${column} AS json FROM toolrail_writes WHERE ${where}`, ...values);
  return rows.map(({ json }) => JSON.parse(json));
}

const select = (query: Query, where: string, ...values: unknown[]) => selectAs(query, "record", where, values);

/** Adds a record with `tryAdd`, or returns the one that conflicts with it. */
async function insert(
  query: Query,
  row: Row,
  tryAdd = async (one: Row) => (await add(query, [one])).includes(true),
): Promise<WriteRecord | undefined> {
  const { id, caller, key } = row.record;
  // The conflicting record may be deleted before it is read.
  while (!(await tryAdd(row))) {
    const [existing] = await select(query, `(${BY_KEY}) OR id = $3`, caller, key, id);
    if (existing) return existing;
  }
  return undefined;
}

/** Inserts rows in one statement, and returns whether each was added. */
async function add(query: Query, rows: Row[]): Promise<boolean[]> {
  const values = rows.map((row) => {
    const { id, caller, key, fingerprint, parent } = row.record;
    return [id, caller, key, fingerprint, parent, ...changingValues(row)];
  });
  const added = new Set((await query<{ id: string }>(INSERT, ...toColumns(values))).map(({ id }) => id));
  return rows.map(({ record }) => added.delete(record.id));
}

/** Makes updates in one statement, and returns whether each was made. Of several to one record, at most one is. */
async function update(query: Query, updates: Update[]): Promise<boolean[]> {
  const values = updates.map((row) => [row.id, row.expected, ...changingValues(row)]);
  const made = await query<{ position: number }>(
    values.length > 1 ? UPDATE_UNLOCKED : UPDATE_ONE,
    ...toColumns(values),
  );
  const positions = new Set(made.map(({ position }) => position));
  return updates.map((_, index) => positions.has(index + 1));
}

function changingValues({ record, text, reply_bytes, summary }: Row): unknown[] {
  return [record.state, record.revision, record.prune_at, verbatim(text), reply_bytes, summary && verbatim(summary)];
}

const toColumns = (rows: unknown[][]) => (rows[0] ?? []).map((_, column) => rows.map((row) => row[column]));
