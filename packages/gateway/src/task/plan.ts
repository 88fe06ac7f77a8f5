import type { Failure } from "@toolrail/error-shape";
import { type Args, type Reply, type Tool, toPlainJson } from "@toolrail/schema-core";
import { isTask, type Task } from "@toolrail/schema-core/calls";
import { combinedSenderHash } from "../credentials.ts";
import { notify } from "../middleware/events.ts";
import { admitInner } from "../pipeline/admit.ts";
import { duplicateRule } from "../pipeline/duplicates.ts";
import { execute, orThrow, previewWithReferences } from "../pipeline/execute.ts";
import { toLedgerOperation } from "../pipeline/ledger.ts";
import type { ApprovalRequest, Plan, RequestContext } from "../pipeline/types.ts";
import { withTaskGrants } from "../policy.ts";
import { planScript } from "./script.ts";
import { runSteps, type StepCall, type StepRunner } from "./steps.ts";

/** Plans a tool that is made of steps. The steps are gone through once without sending anything, to check them all. */
export async function planTask(
  callerContext: RequestContext,
  task: Task,
  args: Args,
  { key, isRead }: { key: string | undefined; isRead: boolean },
): Promise<Plan> {
  if (task.binding.script !== undefined) return planScript(callerContext, task, args, { key, isRead });
  const context = withTaskGrants(callerContext, task.name);
  const toolsByName = new Map<string, Tool>();
  for (const name of task.binding.uses)
    toolsByName.set(name, orThrow(await admitInner(context, name, task.effect === "read")).tool);

  const calls: StepCall[] = [];
  const previews: unknown[] = [];
  await runSteps(task, args, {
    caller: context.caller,
    tools: toolsByName,
    isDryRun: true,
    async perform(call) {
      calls.push(call);
      previews.push(toPreview(call, orThrow(await previewWithReferences(context, call.tool, call.args)).request));
      return { ok: true, status: 200 };
    },
  });

  const tools = calls.map(({ tool }) => tool);
  const base = { context, approval: toApproval(task, args, toolsByName, calls), preview: async () => previews };
  const run = (perform: StepRunner["perform"]) =>
    runSteps(task, args, {
      caller: context.caller,
      tools: toolsByName,
      isDryRun: false,
      perform,
      beforeTask: (inner, own) => context.stages.beforeSend(context, inner, own),
    });
  // The task's own definition is left out of this hash, so that a key still replays after the task is edited.
  const account = () => combinedSenderHash(context, tools);

  if (isRead) {
    const noRetry = key !== undefined;
    return {
      ...base,
      tool: task,
      cacheKey: async () => [args, await account()],
      read: () => run(async (call) => orThrow(await execute(context, call.tool, call.args, { noRetry }))),
    };
  }

  const toOperation = ({ tool, args, step: { handle } }: StepCall) =>
    toLedgerOperation(context, tool, { handle, resolveArgs: () => args, key, task: task.name });
  return {
    ...base,
    tools,
    async write(ledger, authorize) {
      let done = 0;
      const written = await ledger.batch({
        caller: context.caller,
        key,
        tool: task.name,
        args: toPlainJson(args),
        account: await account(),
        ops: calls.map(toOperation),
        allow_irreversible: task.binding.allow_irreversible,
        signal: context.signal,
        refuse_duplicate: duplicateRule(context, tools, key),
        prepare: authorize,
        conduct: (runOperation) =>
          run((call) => {
            notify(() => context.onProgress?.({ tool: call.tool.name, done: done++ }));
            return runOperation(toOperation(call)) as Promise<Reply>;
          }),
      });
      return written.ok ? written : withTaskAdvice(written);
    },
  };
}

/** Each step needs a person by its own effect. The task itself counts as destructive only if its author says so. */
function toApproval(task: Task, args: Args, toolsByName: Map<string, Tool>, calls: StepCall[]): ApprovalRequest {
  const tasks = [task, ...toolsByName.values()]
    .filter(isTask)
    .map(
      (each): Tool =>
        each.effect === "destructive" && !each.binding.is_destructive ? { ...each, effect: "write" } : each,
    );
  const steps = calls.map(({ tool, args, step }) => ({ tool: tool.name, args, handle: step.handle }));
  return {
    name: task.name,
    tools: [...tasks, ...calls.map(({ tool }) => tool)],
    question: { calls: [{ tool: task.name, args }, ...steps] },
  };
}

/** The ledger advises reordering the operations, which a task's caller cannot do. Only the policy can be the cause. */
function withTaskAdvice({ error }: Failure): Failure {
  if (error.code !== "NOT_UNDOABLE") return { ok: false, error };
  const { path: _, ...rest } = error;
  return {
    ok: false,
    error: { ...rest, next_step: "Nothing was sent. Ask a person to allow its inverse in the policy." },
  };
}

function toPreview({ tool, step: { handle, for_each, when, optional } }: StepCall, request: unknown) {
  return { tool: tool.name, handle, for_each: for_each?.$from, when: when?.$from, optional, request };
}
