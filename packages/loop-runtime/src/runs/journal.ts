import { join } from "node:path";
import { lazyDatabase } from "@toolrail/sqlite";
import type { Heartbeat, LoopEvent } from "../rules/events.ts";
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

export type Row = { name: string; started_at: number; data: RunData; pulse?: Heartbeat };
type Stored = { name: string; started_at: number; data: string; pulse: string | null };

const rowOf = ({ name, started_at, data, pulse }: Stored): Row => ({
  name,
  started_at,
  data: JSON.parse(data),
  pulse: pulse ? JSON.parse(pulse) : undefined,
});

export type Journal = ReturnType<typeof openJournal>;

/**
 * Opens the journal, which holds each run's events and a summary row. An event is durable before the next step begins.
 */
export function openJournal(folder: string) {
  const { sql, transaction, close } = lazyDatabase(join(folder, "journal.db"), { migrations: MIGRATIONS });
  const rows = (clause: string, ...values: unknown[]) =>
    sql<Stored>(`SELECT name, started_at, data, pulse FROM runs ${clause}`)
      .all(...values)
      .map(rowOf);

  function addEvent(id: string, event: LoopEvent): void {
    const next = "SELECT coalesce(max(position), -1) + 1 FROM events WHERE run_id = ?";
    sql(`INSERT INTO events VALUES (?, (${next}), ?)`).run(id, id, JSON.stringify(event));
  }

  function add(event: LoopEvent, data: RunData): void {
    const { run_id: id, outcome } = data;
    addEvent(id, event);
    sql("UPDATE runs SET outcome = ?, data = ?, pulse = NULL WHERE id = ?").run(outcome, JSON.stringify(data), id);
  }

  return {
    create: ({ id, loop }: Run, key: string, event: LoopEvent, data: RunData) =>
      transaction(() => {
        const insert = sql("INSERT INTO runs (id, loop_key, name, started_at, data) VALUES (?, ?, ?, ?, '')");
        insert.run(id, key, loop.name, event.at);
        add(event, data);
      }),
    transaction,
    append: (event: LoopEvent, data: RunData) => transaction(() => add(event, data)),
    /** Adds an event that leaves the run's summary as it is. Any process may do so. */
    addEvent,
    events: (id: string, from = 0): LoopEvent[] =>
      sql<{ event: string }>("SELECT event FROM events WHERE run_id = ? AND position >= ? ORDER BY position")
        .all(id, from)
        .map(({ event }) => JSON.parse(event)),
    row: (id: string) => rows("WHERE id = ?", id)[0],
    latest: (limit: number) => rows("ORDER BY started_at DESC LIMIT ?", limit),
    latestOpen: (limit: number) =>
      rows("WHERE outcome IS NULL OR outcome = 'awaiting_approval' ORDER BY started_at DESC LIMIT ?", limit),
    /** The runs of one loop that have this outcome, or none yet. */
    runsOf: (key: string, outcome: string | null) =>
      sql<{ id: string }>("SELECT id FROM runs WHERE loop_key = ? AND outcome IS ? ORDER BY started_at DESC")
        .all(key, outcome)
        .map(({ id }) => id),
    beat: (id: string, pulse: Heartbeat) =>
      void sql("UPDATE runs SET pulse = ? WHERE id = ?").run(JSON.stringify(pulse), id),
    setStop: (id: string, isAsked: boolean) =>
      void sql("UPDATE runs SET stop_requested = ? WHERE id = ?").run(+isAsked, id),
    isStopAsked: (id: string) => sql("SELECT 1 FROM runs WHERE id = ? AND stop_requested").get(id) !== undefined,
    remove: (id: string) => void sql("DELETE FROM runs WHERE id = ?").run(id),
    close,
  };
}
