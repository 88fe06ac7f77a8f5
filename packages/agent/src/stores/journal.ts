import { join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { Cipher } from "@toolrail/schema-core/secrets";
import { deleteDatabase, isLocked, lazyDatabase, tryLock } from "@toolrail/sqlite";
import type { Advice } from "../advice.ts";
import type { Entry, Outcome, Run } from "../run/types.ts";

const MIGRATIONS = [
  `CREATE TABLE runs (
     id TEXT PRIMARY KEY, caller TEXT NOT NULL, outcome TEXT, updated_at INTEGER NOT NULL, run TEXT NOT NULL
   ) STRICT;
   CREATE INDEX runs_by_time ON runs (updated_at);
   CREATE INDEX runs_by_outcome ON runs (outcome, updated_at);
   CREATE TABLE steps (
     run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL, step TEXT NOT NULL,
     PRIMARY KEY (run_id, position)
   ) STRICT;`,
  "-- Runs and steps are encrypted from here on, which an older release would misread.",
];

const MAX_ANSWERED_RUNS = 1000;
const DAY_MILLISECONDS = 86_400_000;

/** A run in a list. One that is `interrupted` lost its process, and can be resumed. */
export type RunSummary = {
  run_id: string;
  caller: string;
  state: Outcome | "running" | "interrupted";
  at: string;
  task: string;
};

export type Journal = ReturnType<typeof openJournal>;

type Row = { id: string; caller: string; outcome: Outcome | null; updated_at: number };

/**
 * Opens the store of runs and their steps. Each step is on disk when `append` returns. Everything is encrypted, because
 * secrets in a task or in a model's text cannot be identified.
 */
export function openJournal(folder: string, cipher: Cipher, advice: Advice) {
  const { sql, transaction, close } = lazyDatabase(join(folder, "agent-runs.db"), { migrations: MIGRATIONS });
  const lockFile = (run_id: string) => join(folder, "agent-locks", run_id);
  // An older release stored plain JSON.
  const decode = <Value>(text: string, run_id: string): Value =>
    text.startsWith("{") ? JSON.parse(text) : cipher.decrypt(text, run_id);

  /** Returns a run. If `caller` is given, the run must belong to that caller. */
  function get(run_id: string, caller?: string): Run {
    const row = sql<{ run: string }>("SELECT run FROM runs WHERE id = ? AND caller = coalesce(?, caller)").get(
      run_id,
      caller,
    );
    if (row) return decode(row.run, run_id);
    const message = `${caller ? `The caller ${caller} has` : "There is"} no run ${run_id.slice(0, 100)}`;
    throw new ToolrailError("UNKNOWN_RUN", message, `${advice.listRuns} shows each run and its caller.`);
  }

  return {
    get,
    close,

    /** Stores a run, or gives the one that already has its id. */
    create(run: Run): Run {
      sql("INSERT OR IGNORE INTO runs VALUES (?, ?, NULL, ?, ?)").run(
        run.run_id,
        run.caller,
        Date.now(),
        cipher.encrypt(run, run.run_id),
      );
      return get(run.run_id);
    },

    /** Locks a run to this process, until the returned function is called or the process dies. */
    lock(run_id: string): () => void {
      const unlock = tryLock(lockFile(run_id));
      if (unlock) return unlock;
      throw new ToolrailError("RUN_IN_PROGRESS", `${run_id} is already running`, "Wait for it to end, or stop it.");
    },

    steps(run_id: string): Entry[] {
      const rows = sql<{ step: string }>("SELECT step FROM steps WHERE run_id = ? ORDER BY position").all(run_id);
      return rows.map(({ step }) => decode(step, run_id));
    },

    append(run_id: string, position: number, step: Entry): void {
      const outcome = step.type === "ended" ? step.outcome : null;
      transaction(() => {
        sql("INSERT INTO steps VALUES (?, ?, ?)").run(run_id, position, cipher.encrypt(step, run_id));
        sql("UPDATE runs SET outcome = ?, updated_at = ? WHERE id = ?").run(outcome, step.at, run_id);
      });
    },

    list(limit: number): Omit<RunSummary, "task">[] {
      const rows = sql<Row>("SELECT id, caller, outcome, updated_at FROM runs ORDER BY updated_at DESC LIMIT ?").all(
        limit,
      );
      return rows.map(({ id, caller, outcome, updated_at }) => ({
        run_id: id,
        caller,
        state: outcome ?? (isLocked(lockFile(id)) ? "running" : "interrupted"),
        at: new Date(updated_at).toISOString(),
      }));
    },

    /** Deletes old runs and surplus answered ones. A run that can still be resumed is deleted only for its age. */
    prune(retentionDays: number): void {
      const surplus = "SELECT id FROM runs WHERE outcome = 'answered' ORDER BY updated_at DESC LIMIT -1 OFFSET ?";
      const old = sql<{ id: string }>(`SELECT id FROM runs WHERE updated_at < ? OR id IN (${surplus})`);
      for (const { id } of old.all(Date.now() - retentionDays * DAY_MILLISECONDS, MAX_ANSWERED_RUNS)) {
        if (isLocked(lockFile(id))) continue;
        sql("DELETE FROM runs WHERE id = ?").run(id);
        deleteDatabase(lockFile(id));
      }
    },
  };
}
