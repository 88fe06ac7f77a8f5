import { type Failure, toFailure } from "@toolrail/error-shape";
import type { BatchOp } from "@toolrail/idempotency";
import { type Args, type Reply, type Tool, toPlainJson } from "@toolrail/schema-core";
import { isTask, type Task } from "@toolrail/schema-core/calls";
import { sendersOf } from "../account.ts";
import { firstPart } from "../continue.ts";
import { admitInner } from "../steps/admit.ts";
import { cachedRead } from "../steps/cache.ts";
import { confirm, permitFor } from "../steps/confirm.ts";
import { duplicateRule } from "../steps/duplicates.ts";
import { reportProgress } from "../steps/emit.ts";
import { execute, orThrow, previewPending } from "../steps/execute.ts";
import { ledgerOf, toBatchOp, writeFields } from "../steps/record.ts";
import { shape } from "../steps/shape.ts";
import { wasWrite } from "../steps/was-write.ts";
import type { CallRequest, Question, Result, Scope } from "../types.ts";
import { type StepCall, walk } from "./walk.ts";

/** A checked call of a task, with the calls that it will make as far as they are known. */
type Planned = { task: Task; args: Args; tools: Map<string, Tool>; calls: (StepCall & { request: unknown })[] };

/** The rest of the pipeline for a tool made of steps. All of them are checked, and confirmed, before the first is sent. */
export async function callTask(outer: Scope, task: Task, args: Args, request: CallRequest): Promise<Result> {
  const scope = { ...outer, task: task.name };
  const planned = await plan(scope, task, args).catch(toFailure);
  if ("error" in planned) return planned;
  if (request.dry_run) return firstPart(scope, { ok: true, dry_run: true, data: planned.calls.map(toPreview) });
  const isRead = task.effect === "read" && !(await wasWrite(scope, task, request));
  return isRead ? read(scope, planned, request) : write(scope, planned, request);
}

async function plan(scope: Scope, task: Task, args: Args): Promise<Planned> {
  const tools = new Map<string, Tool>();
  for (const name of task.binding.uses)
    tools.set(name, orThrow(await admitInner(scope, name, task.effect === "read")).tool);
  const calls: Planned["calls"] = [];
  const perform = async (call: StepCall): Promise<Reply> => {
    calls.push({ ...call, request: orThrow(await previewPending(scope, call.tool, call.args)).request });
    return { ok: true, status: 200 };
  };
  await walk(task, args, { tools, isForecast: true, perform });
  return { task, args, tools, calls };
}

async function read(scope: Scope, planned: Planned, request: CallRequest): Promise<Result> {
  const { task, args, tools } = planned;
  const unconfirmed = await confirm(scope, guardedTools(planned), questionOf(planned));
  if (unconfirmed) return unconfirmed;
  const noRetry = request.idempotency_key !== undefined;
  const perform = async (call: StepCall) => orThrow(await execute(scope, call.tool, call.args, { noRetry }));
  const fetch = () => walk(task, args, { tools, isForecast: false, perform }).catch(toFailure);
  const found = await cachedRead(scope, task, () => [args, accountOf(scope, planned)], fetch);
  return found.ok ? shape(scope, task, request, found.reply, found.fields) : found;
}

async function write(scope: Scope, planned: Planned, request: CallRequest): Promise<Result> {
  const { task, args, tools, calls } = planned;
  const used = calls.map(({ tool }) => tool);
  let done = 0;
  const written = await ledgerOf(scope).batch({
    caller: scope.caller,
    key: request.idempotency_key,
    tool: task.name,
    args: toPlainJson(args),
    account: accountOf(scope, planned),
    ops: calls.map((call) => toOp(scope, call, request)),
    allow_irreversible: task.binding.allow_irreversible,
    signal: scope.signal,
    refuse_duplicate: duplicateRule(scope, used, request.idempotency_key),
    prepare: permitFor(scope, guardedTools(planned), questionOf(planned)),
    conduct: (runOp) =>
      walk(task, args, {
        tools,
        isForecast: false,
        perform(call) {
          reportProgress(scope, { tool: call.tool.name, done: done++ });
          return runOp(toOp(scope, call, request)) as Promise<Reply>;
        },
      }),
  });
  if (!written.ok) return withTaskAdvice(written);
  return shape(scope, task, request, written.data, writeFields(scope, used, written));
}

function toOp(scope: Scope, { tool, args, step: { handle } }: StepCall, request: CallRequest): BatchOp {
  return toBatchOp(scope, tool, handle, () => args, request.idempotency_key);
}

/** Only a policy can leave a loaded task without its inverses, and its caller cannot reorder it as it could a batch. */
function withTaskAdvice({ error }: Failure): Failure {
  if (error.code !== "NOT_UNDOABLE") return { ok: false, error };
  const { path: _, ...rest } = error;
  return {
    ok: false,
    error: { ...rest, next_step: "Nothing was sent. Ask a person to allow its inverse in the policy." },
  };
}

/** The steps that may run answer for themselves. A task counts as destructive only if its author says so. */
function guardedTools({ task, tools, calls }: Planned): Tool[] {
  const tasks = [task, ...tools.values()].filter(isTask);
  return [
    ...tasks.map(
      (each): Tool =>
        each.effect === "destructive" && !each.binding.is_destructive ? { ...each, effect: "write" } : each,
    ),
    ...calls.map(({ tool }) => tool),
  ];
}

function questionOf({ task, args, calls }: Planned): Question {
  const steps = calls.map(({ tool, args, step }) => ({ tool: tool.name, args, handle: step.handle }));
  return { calls: [{ tool: task.name, args }, ...steps] };
}

/** Of who is calling. The task's own text is left out, so that a key outlives an edit to it. */
function accountOf(scope: Scope, { calls }: Planned): string {
  return sendersOf(
    scope,
    calls.map(({ tool }) => tool),
  );
}

function toPreview({ tool, step: { handle, for_each, when, optional }, request }: Planned["calls"][number]) {
  return { tool: tool.name, handle, for_each: for_each?.$from, when: when?.$from, optional, request };
}
