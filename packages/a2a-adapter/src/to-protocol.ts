import { Artifact, Message, type StreamResponse, type Task, TaskState, type TaskStatus } from "@a2a-js/sdk";
import { isRecord } from "@toolrail/error-shape";
import type { State, TaskRecord } from "./tasks/record.ts";

export const STATES: Record<State, TaskState> = {
  working: TaskState.TASK_STATE_WORKING,
  input_required: TaskState.TASK_STATE_INPUT_REQUIRED,
  completed: TaskState.TASK_STATE_COMPLETED,
  failed: TaskState.TASK_STATE_FAILED,
  canceled: TaskState.TASK_STATE_CANCELED,
  rejected: TaskState.TASK_STATE_REJECTED,
};

export function toTask(task: TaskRecord, historyLength = Number.POSITIVE_INFINITY): Task {
  const history = task.history.slice(Math.max(0, task.history.length - historyLength)).map(Message.fromJSON);
  return {
    id: task.id,
    contextId: task.context_id,
    status: statusOf(task),
    artifacts: artifactsOf(task),
    history,
    metadata: undefined,
  };
}

/** The stream events for the change from one version of a task to a later one. */
export function* updatesBetween(last: TaskRecord, task: TaskRecord): Generator<StreamResponse> {
  const about = { taskId: task.id, contextId: task.context_id, metadata: undefined };
  const update = (status: TaskStatus): StreamResponse => ({
    payload: { $case: "statusUpdate", value: { ...about, status } },
  });
  const { lines, count } = task.progress;
  for (let number = Math.max(last.progress.count, count - lines.length) + 1; number <= count; number++) {
    yield update(
      statusOf({
        ...task,
        state: "working",
        progress: { lines: lines.slice(0, lines.length - count + number), count: number },
      }),
    );
  }
  if (task.state === "working") return;
  for (const artifact of artifactsOf(task)) {
    yield { payload: { $case: "artifactUpdate", value: { ...about, artifact, append: false, lastChunk: true } } };
  }
  yield update(statusOf(task));
}

function statusOf(task: TaskRecord): TaskStatus {
  const { id, context_id, state, attempt, progress, updated_at } = task;
  const parts = statusParts(task);
  const messageId = `${id}-${attempt}-${progress.count}-${state}`;
  const message =
    parts && Message.fromJSON({ messageId, taskId: id, contextId: context_id, role: "ROLE_AGENT", parts });
  return { state: STATES[state], message, timestamp: new Date(updated_at).toISOString() };
}

function statusParts({ state, progress, result, is_interrupted }: TaskRecord): object[] | undefined {
  if (state === "working") return progress.count > 0 ? [{ text: progress.lines.at(-1) }] : undefined;
  if (!result || result.ok) return undefined;
  const waits =
    state === "input_required" && !is_interrupted
      ? " Only a person can allow this. Once one has, send any message to this task."
      : "";
  return [{ text: `${result.error.message}. ${result.error.next_step}${waits}` }, { data: result }];
}

/** The artifact holds the same result as the CLI and MCP give. An agent's answer is also given as text. */
function artifactsOf({ state, result }: TaskRecord): Artifact[] {
  if (!result || state === "working" || state === "input_required") return [];
  const answer = isRecord(result.data) && result.data.outcome === "answered" ? [{ text: result.data.answer }] : [];
  return [
    Artifact.fromJSON({
      artifactId: "result",
      name: "result",
      parts: [...answer, { data: result, mediaType: "application/json" }],
    }),
  ];
}
