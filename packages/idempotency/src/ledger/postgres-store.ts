import type { Postgres, Query } from "@toolrail/postgres";
import type { WriteRecord } from "./record.ts";
import type { LedgerStore } from "./store.ts";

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
];

// PostgreSQL cannot parse JSON that holds NUL. A record names its own tool before any other.
const TOOL = `split_part(split_part(record, '"tool":"', 2), '"', 1)`;
const BY_KEY = "caller = $1 AND key = $2";
const OPEN_DUPLICATE = "caller = $1 AND fingerprint = $2 AND state IN ('reserved', 'sent', 'unknown') LIMIT 1";
const INSERT = `INSERT INTO toolrail_writes VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
  ON CONFLICT DO NOTHING RETURNING id`;
const UPDATE = `UPDATE toolrail_writes SET state = $3, revision = $4, prune_at = $5, record = $6
  WHERE id = $1 AND revision = $2 RETURNING id`;
const DELETE = `WITH deleted AS (DELETE FROM toolrail_writes WHERE id = $1 AND revision = $2 RETURNING id),
  ops AS (DELETE FROM toolrail_writes WHERE parent IN (SELECT id FROM deleted))
  SELECT id FROM deleted`;
// Each statement is planned with its values, so a filter that is not given costs nothing.
const LISTED = `($1::text IS NULL OR caller = $1) AND ($2::text[] IS NULL OR state = ANY ($2))
  AND ($3::text IS NULL OR parent = $3) AND (NOT $4 OR parent IS NULL)
  AND ($5::text IS NULL OR id < $5) AND ($6::text IS NULL OR id > $6)
  AND ($8::text IS NULL OR fingerprint = $8) AND ($9::text IS NULL OR ${TOOL} = $9) ORDER BY id DESC LIMIT $7`;

/** A ledger in PostgreSQL that many machines can share. Each change is committed before it resolves. */
export function postgresLedgerStore(postgres: Postgres): LedgerStore {
  const { query, exclusively, now } = postgres.tables("ledger", MIGRATIONS);
  return {
    isRemote: true,
    now,
    insert(record, { unlessTwin }) {
      if (!unlessTwin) return insert(query, record);
      const { caller, key, fingerprint } = record;
      // No unique index can do this, because duplicates with keys are allowed.
      return exclusively([caller, fingerprint], async (locked) => {
        const [duplicate] = await select(locked, OPEN_DUPLICATE, caller, fingerprint);
        return duplicate ? ((await select(locked, BY_KEY, caller, key))[0] ?? duplicate) : insert(locked, record);
      });
    },
    get: async (id) => (await select(query, "id = $1", id))[0],
    getByKey: async (caller, key) => (await select(query, BY_KEY, caller, key))[0],
    async swap(id, revision, next) {
      const changed = next
        ? await query(UPDATE, id, revision, next.state, next.revision, next.prune_at, next)
        : await query(DELETE, id, revision);
      return changed.length === 1;
    },
    list: ({ caller, tool, fingerprint, states, parent, before, after, limit }) =>
      select(query, LISTED, caller, states, parent, parent === null, before, after, limit, fingerprint, tool),
    due: (time, limit) => select(query, "prune_at <= $1 ORDER BY prune_at LIMIT $2", time, limit),
  };
}

async function select(query: Query, where: string, ...values: unknown[]): Promise<WriteRecord[]> {
  const rows = await query<{ record: string }>(`SELECT record FROM toolrail_writes WHERE ${where}`, ...values);
  return rows.map(({ record }) => JSON.parse(record));
}

async function insert(query: Query, record: WriteRecord): Promise<WriteRecord | undefined> {
  const { id, caller, key, fingerprint, parent, state, revision, prune_at } = record;
  // The conflicting record may be deleted before it is read.
  for (;;) {
    const added = await query(INSERT, id, caller, key, fingerprint, parent, state, revision, prune_at, record);
    if (added.length === 1) return undefined;
    const [existing] = await select(query, `(${BY_KEY}) OR id = $3`, caller, key, id);
    if (existing) return existing;
  }
}
