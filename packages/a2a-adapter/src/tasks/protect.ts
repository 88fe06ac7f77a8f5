import { isRecord, toFailure } from "@toolrail/error-shape";
import type { SecretTracker } from "@toolrail/gateway";
import type { TaskRecord } from "./record.ts";
import type { TaskStore } from "./store.ts";

/** Stored data depends on this shape. */
type Stored = TaskRecord & { $sealed?: string };

/** A task store that encrypts the messages, progress and result of each task that may hold a secret. */
export function protectTasks(store: TaskStore, createTracker: () => SecretTracker): TaskStore {
  const { cipher } = createTracker();

  async function encrypt(task: TaskRecord): Promise<Stored> {
    const { history, job, progress, result, ...rest } = decrypt(task);
    if (!(await mayHoldSecrets(createTracker(), task))) return task;
    const $sealed = cipher.encrypt({ history, job, progress, result }, task.id);
    return { ...rest, history: [], progress: { lines: [], count: progress.count }, $sealed };
  }

  function decrypt({ $sealed, ...task }: Stored): TaskRecord {
    return $sealed ? { ...task, ...cipher.decrypt<Partial<TaskRecord>>($sealed, task.id) } : task;
  }

  /** One task that cannot be decrypted does not hide the others. */
  function decryptOrReport(task: Stored): Stored {
    try {
      return decrypt(task);
    } catch (error) {
      return { ...task, result: toFailure(error) };
    }
  }

  return {
    now: () => store.now(),
    insert: async (task) => store.insert(await encrypt(task)).then((earlier) => earlier && decrypt(earlier)),
    get: (caller, id) => store.get(caller, id).then((task) => task && decrypt(task)),
    swap: async (revision, next) => store.swap(revision, await encrypt(next)),
    list: (caller, query) =>
      store.list(caller, query).then((page) => ({ ...page, tasks: page.tasks.map(decryptOrReport) })),
    prune: (time) => store.prune(time),
  };
}

/** Secrets cannot be recognized in free text, so a text request always counts as holding one. */
async function mayHoldSecrets(secrets: SecretTracker, task: TaskRecord): Promise<boolean> {
  const { job, history, result } = task;
  if (task.has_secrets || job?.kind === "text") return true;
  const calls = job?.kind === "tool" ? [job.input, job.input.ops].flat().filter(isRecord) : [];
  await secrets.load(calls.flatMap(({ tool }) => (typeof tool === "string" ? tool : [])));
  secrets.note([job, history, result]);
  return secrets.isHolding();
}
