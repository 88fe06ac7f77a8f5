import { type ListTasksRequest, type ListTasksResponse, type StreamResponse, TaskState } from "@a2a-js/sdk";
import {
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import { cardFor } from "./card.ts";
import { receive, taskOf, type Visit } from "./receive.ts";
import { isTerminal, type State, type TaskRecord } from "./tasks/record.ts";
import { STATES, toTask, updatesBetween } from "./wire.ts";

const noPush = () => Promise.reject(new PushNotificationNotSupportedError());

/** The protocol's methods for one caller. The SDK's transports put them on the wire, in either version. */
export function methodsFor(visit: Visit): A2ARequestHandler {
  return {
    getAgentCard: () => cardFor(visit.options, undefined),
    getAuthenticatedExtendedAgentCard: () => cardFor(visit.options, visit.context),
    async sendMessage(request) {
      const historyLength = lengthOf(request.configuration?.historyLength);
      const task = await receive(visit, request);
      return toTask(request.configuration?.returnImmediately ? task : await settled(visit, task), historyLength);
    },
    async *sendMessageStream(request) {
      yield* stream(visit, await receive(visit, request));
    },
    async *resubscribe({ id }) {
      const task = await taskOf(visit, id);
      if (isTerminal(task)) throw new UnsupportedOperationError(`The task is ${task.state}, and has no more to tell.`);
      yield* stream(visit, task);
    },
    getTask: async ({ id, historyLength }) => toTask(await taskOf(visit, id), lengthOf(historyLength)),
    cancelTask: async ({ id }) => toTask(await cancel(visit, await taskOf(visit, id))),
    listTasks: (request) => list(visit, request),
    createTaskPushNotificationConfig: noPush,
    getTaskPushNotificationConfig: noPush,
    listTaskPushNotificationConfigs: noPush,
    deleteTaskPushNotificationConfig: noPush,
  };
}

function lengthOf(historyLength: number | undefined): number | undefined {
  if (historyLength === undefined || historyLength >= 0) return historyLength;
  throw new RequestMalformedError("historyLength must not be negative.");
}

async function settled({ board, signal }: Visit, task: TaskRecord): Promise<TaskRecord> {
  let last = task;
  for await (const next of board.follow(task, signal)) last = next;
  return last;
}

async function* stream({ board, signal }: Visit, task: TaskRecord): AsyncGenerator<StreamResponse, void, undefined> {
  yield { payload: { $case: "task", value: toTask(task) } };
  let last = task;
  for await (const next of board.follow(task, signal)) {
    yield* updatesBetween(last, next);
    last = next;
  }
}

async function cancel(visit: Visit, task: TaskRecord): Promise<TaskRecord> {
  const { board, options, context } = visit;
  const asked = await board.change(task, (current) => {
    if (isTerminal(current)) return undefined;
    return current.state === "working" ? { is_cancelling: true } : { state: "canceled", result: undefined };
  });
  if (asked?.run_id) await options.loops?.stop(asked.run_id).catch(() => undefined);
  // Nobody should be asked to allow what is no longer wanted.
  const id = asked && task.result?.ok === false && task.result.error.approval_id;
  if (id) await options.gateway.operator.answer({ id: String(id), granted: false, isWithdrawn: true }, context);

  const ended = asked && (await settled(visit, asked));
  if (ended?.state === "canceled") return ended;
  throw new TaskNotCancelableError(`The task is ${(ended ?? task).state}.`);
}

async function list({ board, caller }: Visit, request: ListTasksRequest): Promise<ListTasksResponse> {
  const { contextId, status, pageSize = 50, pageToken, statusTimestampAfter, includeArtifacts } = request;
  const since = statusTimestampAfter ? Date.parse(statusTimestampAfter) : 0;
  const [, time, id = ""] = /^(\d+)_(.+)$/.exec(pageToken) ?? [];
  if (!(pageSize >= 1 && pageSize <= 100) || Number.isNaN(since) || (pageToken && !time)) {
    throw new RequestMalformedError("pageSize must be 1 to 100, and pageToken and statusTimestampAfter valid.");
  }
  const state = (Object.keys(STATES) as State[]).find((name) => STATES[name] === status);
  // The SDK's client sends UNRECOGNIZED when it is given no status.
  if (status > TaskState.TASK_STATE_UNSPECIFIED && !state)
    return { tasks: [], nextPageToken: "", pageSize, totalSize: 0 };

  const before = time ? { updated_at: Number(time), id } : undefined;
  const { tasks, total } = await board.store.list(caller, {
    context_id: contextId || undefined,
    state,
    since,
    before,
    limit: pageSize + 1,
  });
  const last = tasks.length > pageSize ? tasks[pageSize - 1] : undefined;
  const page = await Promise.all(tasks.slice(0, pageSize).map(board.recovered));
  return {
    tasks: page.map((task) => ({
      ...toTask(task, lengthOf(request.historyLength)),
      ...(!includeArtifacts && { artifacts: [] }),
    })),
    nextPageToken: last ? `${last.updated_at}_${last.id}` : "",
    pageSize,
    totalSize: total,
  };
}
