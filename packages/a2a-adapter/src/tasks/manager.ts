import { EventEmitter, once } from "node:events";
import { failure } from "@toolrail/error-shape";
import type { TaskRecord } from "./record.ts";
import type { TaskStore } from "./store.ts";

export const LEASE_MS = 15_000;
/** How often to look for changes that another process has made. */
const POLL_MS = 500;

/** Reads tasks, changes them atomically, and waits for changes. */
export type TaskManager = ReturnType<typeof createTaskManager>;

export function createTaskManager(store: TaskStore) {
  const changes = new EventEmitter().setMaxListeners(0);

  /** Applies `decide` with a compare-and-swap, and retries after a conflict. Gives undefined if `decide` does. */
  async function change(
    task: TaskRecord,
    decide: (current: TaskRecord, now: number) => Partial<TaskRecord> | undefined,
  ) {
    for (let current: TaskRecord | undefined = task; current; current = await store.get(task.caller, task.id)) {
      const now = await store.now();
      const fields = decide(current, now);
      if (!fields) return undefined;
      const next = {
        ...current,
        ...fields,
        revision: current.revision + 1,
        ...(fields.state && { updated_at: now }),
      };
      if (!(await store.swap(current.revision, next))) continue;
      changes.emit(task.id);
      return next;
    }
    return undefined;
  }

  /** Marks a working task as interrupted if its lease has expired, which means that its process has died. */
  async function recoverIfExpired(task: TaskRecord): Promise<TaskRecord> {
    if (task.state !== "working") return task;
    const hasExpired = ({ state, lease_until = 0 }: TaskRecord, now: number) =>
      state === "working" && lease_until < now;
    return (
      (await change(task, (current, now) => (hasExpired(current, now) ? interrupted(current) : undefined))) ?? task
    );
  }

  async function get(caller: string, id: string): Promise<TaskRecord | undefined> {
    const task = await store.get(caller, id);
    return task && recoverIfExpired(task);
  }

  /** Each later version of a task, until it stops working or `signal` aborts. */
  async function* follow(from: TaskRecord, signal: AbortSignal): AsyncGenerator<TaskRecord> {
    for (let last = from; last.state === "working" && !signal.aborted; ) {
      // Listening starts before the read, so that no change falls between the two.
      const wake = new AbortController();
      const timer = setTimeout(() => wake.abort(), POLL_MS);
      const changed = once(changes, last.id, { signal: wake.signal }).catch(() => undefined);
      const task = await get(last.caller, last.id);
      if (task?.revision === last.revision) await changed;
      clearTimeout(timer);
      wake.abort();
      if (!task) return;
      if (task.revision !== last.revision) yield task;
      last = task;
    }
  }

  return { store, change, recoverIfExpired, get, follow };
}

/**
 * The fields of an interrupted task. An agent's run or a loop can resume from its journal. A call's outcome is unknown.
 */
export function interrupted({ job, run_id }: TaskRecord): Partial<TaskRecord> {
  const message = "The server stopped during this task";
  if (job?.kind === "text" || run_id) {
    const result = failure(
      "INTERRUPTED",
      message,
      "Send any message to this task to have it go on. No write is repeated.",
    );
    return { state: "input_required", is_interrupted: true, result };
  }
  const nextStep = "If it was a write, check with a read whether it happened. Do not send it again blindly.";
  return { state: "failed", result: failure("OUTCOME_UNKNOWN", message, nextStep, { safe_to_retry: false }) };
}
