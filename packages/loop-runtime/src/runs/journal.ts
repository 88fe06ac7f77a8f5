import { join } from "node:path";
import { openDatabase } from "@toolrail/sqlite";
import type { LoopEvent, Usage } from "../rules/events.ts";
import type { Run } from "../rules/loop.ts";
import type { RunData } from "../views/result.ts";

const MIGRATIONS = [
  `CREATE TABLE runs (
     id TEXT PRIMARY KEY, loop_key TEXT NOT NULL, name TEXT NOT NULL, started_at INTEGER NOT NULL,
     outcome TEXT, data TEXT NOT NULL, pulse TEXT, stop_requested INTEGER NOT NULL DEFAULT 0
   ) STRICT;
   CREATE INDEX runs_by_loop ON runs (loop_key, outcome);
   CREATE INDEX runs_by_start ON runs (started_at);
   CREATE TABLE events (
     run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL, event TEXT NOT NULL,
     PRIMARY KEY (run_id, position)
   ) STRICT;`,
];

/** How far the step in hand has got. If the runner dies, this is what the step is charged. */
export type Pulse = { ms: number; usage: Usage; activity?: string };

export type Row = { name: string; started_at: number; data: RunData; pulse?: Pulse };
type Stored = { name: string; started_at: number; data: string; pulse: string | null };

const rowOf = ({ name, started_at, data, pulse }: Stored): Row => ({
  name,
  started_at,
  data: JSON.parse(data),
  pulse: pulse ? JSON.parse(pulse) : undefined,
});

export type Journal = ReturnType<typeof openJournal>;

/** Every run's events, each durable before the next step begins, and a row that sums the run up. */
export function openJournal(folder: string) {
  const database = openDatabase(join(folder, "journal.db"), { migrations: MIGRATIONS });
  const run = (sql: string, ...values: unknown[]) => void database.prepare(sql).run(...values);
  const column = <Value>(sql: string, ...values: unknown[]) =>
    database
      .prepare<unknown[], Value>(sql)
      .pluck()
      .all(...values);
  const rows = (clause: string, ...values: unknown[]) =>
    database
      .prepare<unknown[], Stored>(`SELECT name, started_at, data, pulse FROM runs ${clause}`)
      .all(...values)
      .map(rowOf);

  const append = database.transaction((event: LoopEvent, data: RunData) => {
    const next = "SELECT coalesce(max(position), -1) + 1 FROM events WHERE run_id = @id";
    run(`INSERT INTO events VALUES (@id, (${next}), @event)`, { id: data.run_id, event: JSON.stringify(event) });
    run(
      "UPDATE runs SET outcome = ?, data = ?, pulse = NULL WHERE id = ?",
      data.outcome,
      JSON.stringify(data),
      data.run_id,
    );
  });
  const create = database.transaction(({ id, loop }: Run, key: string, event: LoopEvent, data: RunData) => {
    run(
      "INSERT INTO runs (id, loop_key, name, started_at, data) VALUES (?, ?, ?, ?, '')",
      id,
      key,
      loop.name,
      event.at,
    );
    append(event, data);
  });

  return {
    create: (started: Run, key: string, event: LoopEvent, data: RunData) => create.immediate(started, key, event, data),
    append: (event: LoopEvent, data: RunData) => append.immediate(event, data),
    events: (id: string, from = 0): LoopEvent[] =>
      column<string>("SELECT event FROM events WHERE run_id = ? AND position >= ? ORDER BY position", id, from).map(
        (event) => JSON.parse(event),
      ),
    row: (id: string) => rows("WHERE id = ?", id)[0],
    latest: (limit: number) => rows("ORDER BY started_at DESC LIMIT ?", limit),
    /** The runs of one loop that have this outcome, or none yet. */
    runsOf: (key: string, outcome: string | null) =>
      column<string>("SELECT id FROM runs WHERE loop_key = ? AND outcome IS ? ORDER BY started_at DESC", key, outcome),
    beat: (id: string, pulse: Pulse) => run("UPDATE runs SET pulse = ? WHERE id = ?", JSON.stringify(pulse), id),
    setStop: (id: string, isAsked: boolean) => run("UPDATE runs SET stop_requested = ? WHERE id = ?", +isAsked, id),
    isStopAsked: (id: string) => column<number>("SELECT stop_requested FROM runs WHERE id = ?", id)[0] === 1,
    remove: (id: string) => run("DELETE FROM runs WHERE id = ?", id),
    close: () => void database.close(),
  };
}
