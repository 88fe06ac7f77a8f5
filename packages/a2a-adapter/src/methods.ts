import { type ListTasksRequest, type ListTasksResponse, type StreamResponse, TaskState } from "@a2a-js/sdk";
import {
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import { buildCard } from "./card.ts";
import { loadTask, type RequestScope, receive } from "./receive.ts";
import { isTerminal, type State, type TaskRecord } from "./tasks/record.ts";
import { STATES, toTask, updatesBetween } from "./to-protocol.ts";

const noPush = () => Promise.reject(new PushNotificationNotSupportedError());

/** Creates the A2A methods for one caller. The SDK's transports serialize them in either protocol version. */
export function createMethods(scope: RequestScope): A2ARequestHandler {
  return {
    getAgentCard: () => buildCard(scope.options, undefined),
    getAuthenticatedExtendedAgentCard: () => buildCard(scope.options, scope.context),
    async sendMessage(request) {
      const historyLength = checkHistoryLength(request.configuration?.historyLength);
      const task = await receive(scope, request);
      return toTask(request.configuration?.returnImmediately ? task : await waitForTask(scope, task), historyLength);
    },
    async *sendMessageStream(request) {
      yield* stream(scope, await receive(scope, request));
    },
    async *resubscribe({ id }) {
      const task = await loadTask(scope, id);
      if (isTerminal(task)) throw new UnsupportedOperationError(`The task is ${task.state}, and has no more to tell.`);
      yield* stream(scope, task);
    },
    getTask: async ({ id, historyLength }) => toTask(await loadTask(scope, id), checkHistoryLength(historyLength)),
    cancelTask: async ({ id }) => toTask(await cancel(scope, await loadTask(scope, id))),
    listTasks: (request) => list(scope, request),
    createTaskPushNotificationConfig: noPush,
    getTaskPushNotificationConfig: noPush,
    listTaskPushNotificationConfigs: noPush,
    deleteTaskPushNotificationConfig: noPush,
  };
}

function checkHistoryLength(historyLength: number | undefined): number | undefined {
  if (historyLength === undefined || historyLength >= 0) return historyLength;
  throw new RequestMalformedError("historyLength must not be negative.");
}

async function waitForTask({ manager, signal }: RequestScope, task: TaskRecord): Promise<TaskRecord> {
  let last = task;
  for await (const next of manager.follow(task, signal)) last = next;
  return last;
}

async function* stream(
  { manager, signal }: RequestScope,
  task: TaskRecord,
): AsyncGenerator<StreamResponse, void, undefined> {
  yield { payload: { $case: "task", value: toTask(task) } };
  let last = task;
  for await (const next of manager.follow(task, signal)) {
    yield* updatesBetween(last, next);
    last = next;
  }
}

async function cancel(scope: RequestScope, task: TaskRecord): Promise<TaskRecord> {
  const { manager, options, context } = scope;
  const asked = await manager.change(task, (current) => {
    if (isTerminal(current)) return undefined;
    return current.state === "working" ? { is_cancelling: true } : { state: "canceled", result: undefined };
  });
  if (asked?.run_id) await options.loops?.stop(asked.run_id).catch(() => undefined);
  // Withdraw the task's pending approval, so that nobody is asked about a cancelled call.
  const id = asked && task.result?.ok === false && task.result.error.approval_id;
  if (id) await options.gateway.operator.answer({ id: String(id), granted: false, isWithdrawn: true }, context);

  const ended = asked && (await waitForTask(scope, asked));
  if (ended?.state === "canceled") return ended;
  throw new TaskNotCancelableError(`The task is ${(ended ?? task).state}.`);
}

async function list({ manager, caller }: RequestScope, request: ListTasksRequest): Promise<ListTasksResponse> {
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
  const { tasks, total } = await manager.store.list(caller, {
    context_id: contextId || undefined,
    state,
    since,
    before,
    limit: pageSize + 1,
  });
  const last = tasks.length > pageSize ? tasks[pageSize - 1] : undefined;
  const page = await Promise.all(tasks.slice(0, pageSize).map(manager.recoverIfExpired));
  return {
    tasks: page.map((task) => ({
      ...toTask(task, checkHistoryLength(request.historyLength)),
      ...(!includeArtifacts && { artifacts: [] }),
    })),
    nextPageToken: last ? `${last.updated_at}_${last.id}` : "",
    pageSize,
    totalSize: total,
  };
}
