import type { State, TaskRecord } from "./record.ts";

/** Which of a caller's tasks to list. `before` is the last one of the page before. */
export type TaskQuery = {
  context_id?: string;
  state?: State;
  since?: number;
  before?: Pick<TaskRecord, "updated_at" | "id">;
  limit: number;
};

/** Keeps tasks, each for its caller alone. Each method is atomic. */
export type TaskStore = {
  /** The clock that leases and retention go by, in milliseconds. */
  now(): Promise<number>;
  /** Adds a task, or gives the caller's that has the same `message_id`. */
  insert(task: TaskRecord): Promise<TaskRecord | undefined>;
  get(caller: string, id: string): Promise<TaskRecord | undefined>;
  /** Replaces the task if it still has `revision`. */
  swap(revision: number, next: TaskRecord): Promise<boolean>;
  /** The latest first. `total` counts every page. */
  list(caller: string, query: TaskQuery): Promise<{ tasks: TaskRecord[]; total: number }>;
  /** Deletes the tasks that have not changed since `time`. */
  prune(time: number): Promise<void>;
};

/** Tasks that last as long as the process. */
export function memoryTaskStore(): TaskStore {
  const tasks = new Map<string, TaskRecord>();
  const byMessage = new Map<string, string>();
  const messageOf = ({ caller, message_id }: TaskRecord) => JSON.stringify([caller, message_id]);
  const order = (a: NonNullable<TaskQuery["before"]>, b: typeof a) =>
    b.updated_at - a.updated_at || Number(a.id < b.id) - Number(a.id > b.id);

  return {
    now: async () => Date.now(),
    async insert(task) {
      const earlier = tasks.get(byMessage.get(messageOf(task)) ?? "");
      if (earlier) return structuredClone(earlier);
      byMessage.set(messageOf(task), task.id);
      tasks.set(task.id, structuredClone(task));
      return undefined;
    },
    get: async (caller, id) => (tasks.get(id)?.caller === caller ? structuredClone(tasks.get(id)) : undefined),
    swap: async (revision, next) =>
      tasks.get(next.id)?.revision === revision && Boolean(tasks.set(next.id, structuredClone(next))),
    async list(caller, { context_id, state, since = 0, before, limit }) {
      const all = [...tasks.values()].filter(
        (task) =>
          task.caller === caller &&
          task.context_id === (context_id ?? task.context_id) &&
          task.state === (state ?? task.state) &&
          task.updated_at >= since,
      );
      const page = all.filter((task) => !before || order(task, before) > 0).sort(order);
      return { tasks: structuredClone(page.slice(0, limit)), total: all.length };
    },
    async prune(time) {
      for (const task of tasks.values())
        if (task.updated_at < time && tasks.delete(task.id)) byMessage.delete(messageOf(task));
    },
  };
}
