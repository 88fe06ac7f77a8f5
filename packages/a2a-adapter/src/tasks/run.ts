import { failure, isRecord, toFailure } from "@toolrail/error-shape";
import { type Context, modelTools } from "@toolrail/gateway";
import type { A2aOptions, JobControls } from "../options.ts";
import { interrupted, LEASE_MS, type TaskManager } from "./manager.ts";
import type { JobResult, TaskRecord } from "./record.ts";

const MAX_PROGRESS_LINES = 50;

type Update = (fields: (current: TaskRecord, now: number) => Partial<TaskRecord>) => Promise<TaskRecord | undefined>;

/** Does a task's job, which this process has just claimed, and records how it ends. It does not throw. */
export async function runTask(
  options: A2aOptions,
  manager: TaskManager,
  task: TaskRecord,
  context: Context,
): Promise<void> {
  const isOurs = ({ attempt, state }: TaskRecord) => attempt === task.attempt && state === "working";
  let queue: Promise<TaskRecord | undefined> = Promise.resolve(task);
  const update: Update = (fields) => {
    queue = queue
      .then((last) =>
        manager.change(last ?? task, (current, now) => (isOurs(current) ? fields(current, now) : undefined)),
      )
      .catch(() => undefined);
    return queue;
  };

  const cancel = new AbortController();
  const stop = () => cancel.abort();
  // A call is left to finish at a shutdown, since cutting a write short would make its outcome unknown.
  const stopping = task.job?.kind === "tool" ? undefined : options.stopping;
  stopping?.addEventListener("abort", stop);
  if (stopping?.aborted) stop();
  const heartbeat = setInterval(() => update((_, now) => ({ lease_until: now + LEASE_MS })), LEASE_MS / 3);
  const watching = (async () => {
    for await (const { is_cancelling } of manager.follow(task, cancel.signal)) if (is_cancelling) stop();
  })().catch(() => undefined);

  const onProgress = (line: string) =>
    void update(({ progress }) => ({
      state: "working",
      progress: { lines: [...progress.lines, line].slice(-MAX_PROGRESS_LINES), count: progress.count + 1 },
    }));
  const result = await perform(options, task, context, { signal: cancel.signal, onProgress }, update).catch(toFailure);
  await update((current) => finalFields(current, result, options.stopping?.aborted ?? false));

  clearInterval(heartbeat);
  stopping?.removeEventListener("abort", stop);
  stop();
  await watching;
}

async function perform(
  { gateway, ask, loops }: A2aOptions,
  task: TaskRecord,
  given: Context,
  work: JobControls,
  update: Update,
): Promise<JobResult> {
  const { job, run_id } = task;
  // An A2A client can never confirm a call, even if the given context has `confirm`.
  const context = { ...given, signal: work.signal, confirm: undefined };
  if (job?.kind === "text") {
    const answered = await ask?.({ task: job.text, run_id: task.id }, context, work);
    return answered ?? gateway.search({ query: job.text }, context);
  }
  if (job?.kind === "loop" && loops) {
    const resumes = task.is_interrupted ?? false;
    if (resumes && !(await loops.list(task.caller)).some(({ name }) => name === job.name))
      return failure("FORBIDDEN", `The loop ${job.name} is no longer offered to you`, "Ask a person to resume it.");
    if (run_id) return loops.follow(run_id, resumes, work);
    const run = await loops.start(job.name, job.input, work);
    await update(() => ({ run_id: run.run_id }));
    return run.result;
  }
  const tool = job?.kind === "tool" && modelTools.find(({ name }) => name === job.name);
  if (!tool) throw new Error("This server no longer offers what the task asked for");
  // Updates are made in order, so this one comes before the result's.
  return tool.run(gateway, job.input, { ...context, onSecrets: () => update(() => ({ has_secrets: true })) });
}

function finalFields(task: TaskRecord, result: JobResult, isStopping: boolean): Partial<TaskRecord> {
  const fields = { result, is_interrupted: false };
  if (result.ok) return { ...fields, state: "completed" };
  if (task.is_cancelling) return { ...fields, state: "canceled" };
  const outcome = isRecord(result.data) ? result.data.outcome : undefined;
  if (outcome === "awaiting_approval" || result.error.approval_id) return { ...fields, state: "input_required" };
  if (outcome !== "stopped") return { ...fields, state: "failed" };
  return isStopping ? interrupted(task) : { ...fields, state: "canceled" };
}
