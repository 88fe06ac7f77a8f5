import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { Message, type SendMessageRequest } from "@a2a-js/sdk";
import {
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { Failure } from "@toolrail/error-shape";
import { type Context, modelTools } from "@toolrail/gateway";
import type { A2aOptions } from "./options.ts";
import { readJob } from "./read-job.ts";
import { type Board, LEASE_MS } from "./tasks/board.ts";
import { isTerminal, type Job, type TaskRecord } from "./tasks/record.ts";
import { runTask } from "./tasks/run.ts";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const MESSAGES_KEPT = 10;
const MAX_ID_LENGTH = 255;

/** One request: the handler's parts, and who is asking. */
export type Visit = { options: A2aOptions; board: Board; context: Context; caller: string; signal: AbortSignal };

/** One of the caller's tasks. Another's does not exist. */
export async function taskOf(visit: Visit, id: string): Promise<TaskRecord> {
  if (!id) throw new RequestMalformedError("A task id is required.");
  const task = await visit.board.get(visit.caller, id);
  if (!task) throw new TaskNotFoundError(`There is no task ${id.slice(0, MAX_ID_LENGTH)}.`);
  // A person opens a loop's gate elsewhere, and the run then goes on without a word from the caller.
  const isWaiting = task.state === "input_required" && !task.is_interrupted;
  const hasMoved = isWaiting && task.run_id && (await visit.options.loops?.isAtGate(task.run_id)) === false;
  return hasMoved ? goOn(visit, task) : task;
}

/** Starts the task that a message asks for, finds the one that it started before, or has a parked one go on. */
export async function receive(visit: Visit, { message, configuration }: SendMessageRequest): Promise<TaskRecord> {
  if (!message?.messageId || Math.max(message.messageId.length, message.contextId.length) > MAX_ID_LENGTH) {
    throw new RequestMalformedError(`A message needs a messageId, and ids have at most ${MAX_ID_LENGTH} characters.`);
  }
  if (configuration?.taskPushNotificationConfig) throw new PushNotificationNotSupportedError();
  if (!message.taskId) return start(visit, message);

  const task = await taskOf(visit, message.taskId);
  if (message.contextId && message.contextId !== task.context_id)
    throw new RequestMalformedError("The contextId is not the task's.");
  if (task.history.some((earlier) => Message.fromJSON(earlier).messageId === message.messageId))
    return goOn(visit, task);
  if (isTerminal(task)) throw new UnsupportedOperationError(`The task is ${task.state}, and takes no more messages.`);
  // Its words are kept and not acted on: the task does what it first asked, or nothing.
  return goOn(visit, task, inTask(message, task));
}

async function start(visit: Visit, message: Message): Promise<TaskRecord> {
  const { options, board, caller } = visit;
  const loops = (await options.loops?.list(caller)) ?? [];
  const job = readJob(
    message,
    loops.map(({ name }) => name),
  );
  const now = await board.store.now();
  const ids = { id: randomUUID(), context_id: message.contextId || randomUUID() };
  const task: TaskRecord = {
    ...{ ...ids, caller, message_id: identityOf(message, job), revision: 1, attempt: 1, updated_at: now },
    history: [inTask(message, ids)],
    progress: { lines: [], count: 0 },
    ...("kind" in job ? { job, state: "working", lease_until: now + LEASE_MS } : { state: "rejected", result: job }),
  };
  await board.store.prune(now - KEPT_MS);
  const earlier = await board.store.insert(task);
  if (!earlier) return task.job ? launch(visit, task) : task;

  const partsOf = (sent: unknown) => JSON.parse(JSON.stringify(Message.fromJSON(sent).parts));
  if (!isDeepStrictEqual(partsOf(earlier.history[0]), partsOf(task.history[0]))) {
    throw new RequestMalformedError("This messageId was used for another message. Give each new message its own.");
  }
  return goOn(visit, await taskOf(visit, earlier.id));
}

/** Tries a parked task again. If no person has answered, it parks again. */
async function goOn(visit: Visit, task: TaskRecord, message?: unknown): Promise<TaskRecord> {
  const claimed = await visit.board.change(task, ({ state, attempt, history: [first, ...later] }, now) => {
    if (state !== "input_required") return undefined;
    const history = [first, ...[...later, ...(message ? [message] : [])].slice(1 - MESSAGES_KEPT)];
    return { state: "working", attempt: attempt + 1, lease_until: now + LEASE_MS, history };
  });
  return claimed ? launch(visit, claimed) : ((await visit.board.get(task.caller, task.id)) ?? task);
}

/** Clients reuse ids. With other words or another read, that is a new task; with another write, it is refused. */
function identityOf({ messageId }: Message, job: Job | Failure): string {
  const writes =
    "kind" in job && job.kind !== "text" && !modelTools.some(({ name, isReadOnly }) => isReadOnly && name === job.name);
  return writes ? messageId : `${messageId} ${createHash("sha256").update(JSON.stringify(job)).digest("base64url")}`;
}

function launch({ options, board, context }: Visit, task: TaskRecord): TaskRecord {
  const work = runTask(options, board, task, context);
  options.track?.(work);
  return task;
}

function inTask(message: Message, { id, context_id }: Pick<TaskRecord, "id" | "context_id">): unknown {
  return Message.toJSON({ ...message, taskId: id, contextId: context_id });
}
