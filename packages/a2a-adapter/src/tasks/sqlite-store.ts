import { asyncDatabase } from "@toolrail/sqlite";
import type { TaskRecord } from "./record.ts";
import type { TaskStore } from "./store.ts";

const MIGRATIONS = [
  `CREATE TABLE tasks (
     id TEXT PRIMARY KEY, caller TEXT NOT NULL, message_id TEXT NOT NULL, context_id TEXT NOT NULL,
     state TEXT NOT NULL, revision INTEGER NOT NULL, updated_at INTEGER NOT NULL, task TEXT NOT NULL,
     UNIQUE (caller, message_id)
   ) STRICT;
   CREATE INDEX tasks_by_caller ON tasks (caller, updated_at, id);
   CREATE INDEX tasks_by_age ON tasks (updated_at);`,
  "-- Tasks may be encrypted from here on, which an older release would misread.",
];

const MATCHING = `caller = @caller AND updated_at >= @since
  AND context_id = coalesce(@context_id, context_id) AND state = coalesce(@state, state)`;

/** Tasks in a SQLite file, where they survive a restart. `all` gives every caller's, for a move to another store. */
export function sqliteTaskStore(file: string): TaskStore & { all(): Iterable<TaskRecord>; close(): void } {
  const { sql, read, write, close } = asyncDatabase(file, { migrations: MIGRATIONS });
  const select = (where: string, values: object): TaskRecord[] =>
    sql<{ task: string }>(`SELECT task FROM tasks WHERE ${where}`)
      .all(values)
      .map(({ task }) => JSON.parse(task));
  const rowOf = (task: TaskRecord) => ({ ...task, task: JSON.stringify(task) });

  return {
    now: async () => Date.now(),
    *all() {
      for (const { task } of sql<{ task: string }>("SELECT task FROM tasks").iterate()) yield JSON.parse(task);
    },
    insert: (task) =>
      write(() => {
        const [earlier] = select("caller = @caller AND message_id = @message_id", task);
        if (!earlier)
          sql(
            "INSERT INTO tasks VALUES (@id, @caller, @message_id, @context_id, @state, @revision, @updated_at, @task)",
          ).run(rowOf(task));
        return earlier;
      }),
    get: (caller, id) => read(() => select("id = @id AND caller = @caller", { id, caller })[0]),
    async swap(expected, next) {
      const update =
        "UPDATE tasks SET state = @state, revision = @revision, updated_at = @updated_at, task = @task WHERE id = @id AND revision = @expected";
      const row = { ...rowOf(next), expected };
      return write(() => sql(update).run(row).changes === 1);
    },
    async list(
      caller,
      { context_id, state, since = 0, before = { updated_at: Number.MAX_SAFE_INTEGER, id: "" }, limit },
    ) {
      const values = { caller, context_id, state, since, limit, updated_at: before.updated_at, id: before.id };
      return read(() => ({
        tasks: select(
          `${MATCHING} AND (updated_at, id) < (@updated_at, @id) ORDER BY updated_at DESC, id DESC LIMIT @limit`,
          values,
        ),
        total: sql<{ total: number }>(`SELECT count(*) AS total FROM tasks WHERE ${MATCHING}`).get(values)?.total ?? 0,
      }));
    },
    prune: (time) => write(() => void sql("DELETE FROM tasks WHERE updated_at < ?").run(time)),
    close,
  };
}
