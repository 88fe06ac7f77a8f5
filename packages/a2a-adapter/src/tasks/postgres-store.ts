import type { Postgres } from "@toolrail/postgres";
import type { TaskRecord } from "./record.ts";
import type { TaskStore } from "./store.ts";

const MIGRATIONS = [
  `CREATE TABLE toolrail_tasks (
     id text COLLATE "C" PRIMARY KEY, caller text COLLATE "C" NOT NULL, message_id text COLLATE "C" NOT NULL,
     context_id text NOT NULL, state text NOT NULL, revision integer NOT NULL, updated_at float8 NOT NULL,
     task text NOT NULL, UNIQUE (caller, message_id)
   );
   CREATE INDEX ON toolrail_tasks (caller, updated_at, id);
   CREATE INDEX ON toolrail_tasks (updated_at);`,
  "-- Tasks may be encrypted from here on, which an older release would misread.",
];

const INSERT = "INSERT INTO toolrail_tasks VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING RETURNING id";
const UPDATE = `UPDATE toolrail_tasks SET state = $3, revision = $4, updated_at = $5, task = $6
  WHERE id = $1 AND revision = $2 RETURNING id`;
const MATCHING = `caller = $1 AND updated_at >= $2
  AND context_id = coalesce($3, context_id) AND state = coalesce($4, state)`;
const PAGE = `${MATCHING} AND (updated_at, id) < ($5, $6) ORDER BY updated_at DESC, id DESC LIMIT $7`;
const COUNT = `SELECT count(*)::integer AS total FROM toolrail_tasks WHERE ${MATCHING}`;
const START = { updated_at: Number.MAX_SAFE_INTEGER, id: "" };

/** Tasks in PostgreSQL, where any machine can read, follow or cancel them. */
export function postgresTaskStore(postgres: Postgres): TaskStore {
  const { query, now } = postgres.tables("tasks", MIGRATIONS);
  const select = async (where: string, ...values: unknown[]): Promise<TaskRecord[]> => {
    const rows = await query<{ task: string }>(`SELECT task FROM toolrail_tasks WHERE ${where}`, ...values);
    return rows.map(({ task }) => JSON.parse(task));
  };

  return {
    now,
    async insert(task) {
      const { id, caller, message_id, context_id, state, revision, updated_at } = task;
      // The conflicting task may be pruned before it is read, so try again.
      for (;;) {
        const added = await query(INSERT, id, caller, message_id, context_id, state, revision, updated_at, task);
        if (added.length === 1) return undefined;
        const [earlier] = await select("(caller = $1 AND message_id = $2) OR id = $3", caller, message_id, id);
        if (earlier) return earlier;
      }
    },
    get: async (caller, id) => (await select("caller = $1 AND id = $2", caller, id))[0],
    swap: async (revision, next) =>
      (await query(UPDATE, next.id, revision, next.state, next.revision, next.updated_at, next)).length === 1,
    async list(caller, { context_id, state, since = 0, before = START, limit }) {
      const filters = [caller, since, context_id, state];
      const [counted] = await query<{ total: number }>(COUNT, ...filters);
      return { tasks: await select(PAGE, ...filters, before.updated_at, before.id, limit), total: counted?.total ?? 0 };
    },
    prune: async (time) => void (await query("DELETE FROM toolrail_tasks WHERE updated_at < $1", time)),
  };
}
