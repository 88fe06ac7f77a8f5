import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { Message, type SendMessageRequest } from "@a2a-js/sdk";
import {
  ContentTypeNotSupportedError,
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import { type Failure, failure, isRecord, nearest } from "@toolrail/error-shape";
import { type Context, modelTools } from "@toolrail/gateway";
import type { A2aOptions } from "./options.ts";
import { LEASE_MS, type TaskManager } from "./tasks/manager.ts";
import { isTerminal, type Job, type TaskRecord } from "./tasks/record.ts";
import { runTask } from "./tasks/run.ts";

const RETENTION_MS = 30 * 24 * 60 * 60 * 1000;
const MAX_MESSAGES = 10;
const MAX_ID_LENGTH = 255;

/** The handler's dependencies and the caller, for one request. */
export type RequestScope = {
  options: A2aOptions;
  manager: TaskManager;
  context: Context;
  caller: string;
  signal: AbortSignal;
};

/** Loads one of the caller's tasks. Another caller's task is reported as not found. */
export async function loadTask(scope: RequestScope, id: string): Promise<TaskRecord> {
  if (!id) throw new RequestMalformedError("A task id is required.");
  const task = await scope.manager.get(scope.caller, id);
  if (!task) throw new TaskNotFoundError(`There is no task ${id.slice(0, MAX_ID_LENGTH)}.`);
  // A person approves a loop's gate outside A2A, and the task then resumes without a message from the caller.
  const isWaiting = task.state === "input_required" && !task.is_interrupted;
  const hasMoved = isWaiting && task.run_id && (await scope.options.loops?.isAtGate(task.run_id)) === false;
  return hasMoved ? resume(scope, task) : task;
}

/** Starts a task for a new message, finds the task of a repeated one, or resumes a task that is waiting for input. */
export async function receive(
  scope: RequestScope,
  { message, configuration }: SendMessageRequest,
): Promise<TaskRecord> {
  if (!message?.messageId || Math.max(message.messageId.length, message.contextId.length) > MAX_ID_LENGTH) {
    throw new RequestMalformedError(`A message needs a messageId, and ids have at most ${MAX_ID_LENGTH} characters.`);
  }
  if (configuration?.taskPushNotificationConfig) throw new PushNotificationNotSupportedError();
  if (!message.taskId) return start(scope, message);

  const task = await loadTask(scope, message.taskId);
  if (message.contextId && message.contextId !== task.context_id)
    throw new RequestMalformedError("The contextId is not the task's.");
  if (task.history.some((earlier) => Message.fromJSON(earlier).messageId === message.messageId))
    return resume(scope, task);
  if (isTerminal(task)) throw new UnsupportedOperationError(`The task is ${task.state}, and takes no more messages.`);
  // The message is stored but not acted on, since a task only ever does what its first message asked.
  return resume(scope, task, toHistoryEntry(message, task));
}

async function start(scope: RequestScope, message: Message): Promise<TaskRecord> {
  const { options, manager, caller } = scope;
  const loops = (await options.loops?.list(caller)) ?? [];
  const job = readJob(
    message,
    loops.map(({ name }) => name),
  );
  const now = await manager.store.now();
  const ids = { id: randomUUID(), context_id: message.contextId || randomUUID() };
  const task: TaskRecord = {
    ...{ ...ids, caller, message_id: deduplicationKey(message, job), revision: 1, attempt: 1, updated_at: now },
    history: [toHistoryEntry(message, ids)],
    progress: { lines: [], count: 0 },
    ...("kind" in job ? { job, state: "working", lease_until: now + LEASE_MS } : { state: "rejected", result: job }),
  };
  await manager.store.prune(now - RETENTION_MS);
  const earlier = await manager.store.insert(task);
  if (!earlier) return task.job ? launch(scope, task) : task;

  const partsOf = (sent: unknown) => JSON.parse(JSON.stringify(Message.fromJSON(sent).parts));
  if (!isDeepStrictEqual(partsOf(earlier.history[0]), partsOf(task.history[0]))) {
    throw new RequestMalformedError("This messageId was used for another message. Give each new message its own.");
  }
  return resume(scope, await loadTask(scope, earlier.id));
}

/** Retries a task that is waiting for input. If no person has answered yet, it waits again. */
async function resume(scope: RequestScope, task: TaskRecord, message?: unknown): Promise<TaskRecord> {
  const claimed = await scope.manager.change(task, ({ state, attempt, history: [first, ...later] }, now) => {
    if (state !== "input_required") return undefined;
    const history = [first, ...[...later, ...(message ? [message] : [])].slice(1 - MAX_MESSAGES)];
    return { state: "working", attempt: attempt + 1, lease_until: now + LEASE_MS, history };
  });
  return claimed ? launch(scope, claimed) : ((await scope.manager.get(task.caller, task.id)) ?? task);
}

/**
 * Clients reuse message ids. With other text or another read, a reused id starts a new task. With another write, it is
 * refused.
 */
function deduplicationKey({ messageId }: Message, job: Job | Failure): string {
  const writes =
    "kind" in job && job.kind !== "text" && !modelTools.some(({ name, isReadOnly }) => isReadOnly && name === job.name);
  return writes ? messageId : `${messageId} ${createHash("sha256").update(JSON.stringify(job)).digest("base64url")}`;
}

function launch({ options, manager, context }: RequestScope, task: TaskRecord): TaskRecord {
  const work = runTask(options, manager, task, context);
  options.track?.(work);
  return task;
}

function toHistoryEntry(message: Message, { id, context_id }: Pick<TaskRecord, "id" | "context_id">): unknown {
  return Message.toJSON({ ...message, taskId: id, contextId: context_id });
}

/** Reads the job from a message. A data part names a skill, and text alone is a natural-language request. */
function readJob({ parts }: Message, loops: string[]): Job | Failure {
  const contents = parts.map(({ content }) => content);
  if (contents.length === 0 || contents.includes(undefined))
    throw new RequestMalformedError("A message needs parts, each with content.");
  if (contents.some((content) => content?.$case === "raw" || content?.$case === "url")) {
    throw new ContentTypeNotSupportedError("Only text and data parts are supported.");
  }
  const text = contents.flatMap((content) => (content?.$case === "text" ? content.value : [])).join("\n");
  const [data, ...others]: unknown[] = contents.flatMap((content) =>
    content?.$case === "data" ? [content.value] : [],
  );
  if (data === undefined) return { kind: "text", text };
  if (others.length > 0)
    return failure("INVALID_ARGUMENT", "A message can have only one data part", "Use the skill batch for many calls.");

  const { skill, ...input } = isRecord(data) ? data : {};
  if (modelTools.some(({ name }) => name === skill)) return { kind: "tool", name: String(skill), input };
  const loop = loops.find((name) => skill === `loop:${name}`);
  if (loop) return { kind: "loop", name: loop, input: { ...input, ...(text && { text }) } };

  const skills = [...modelTools.map(({ name }) => name), ...loops.map((name) => `loop:${name}`)];
  const meant = typeof skill === "string" && nearest(skill, skills);
  return failure(
    "INVALID_ARGUMENT",
    "skill must be one of valid_options",
    'Send data such as {"skill": "search", "query": "..."}.',
    {
      path: "skill",
      valid_options: skills,
      ...(meant && { corrected_example: { skill: meant, ...input } }),
    },
  );
}
