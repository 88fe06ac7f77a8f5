import { randomBytes } from "node:crypto";
import { type ToolError, ToolrailError } from "@toolrail/error-shape";
import { type Context, type Gateway, matchesAny } from "@toolrail/gateway";
import type { AgentDeps } from "../run/session.ts";
import { ask } from "../run/session.ts";
import { openMemory } from "../stores/memory.ts";
import { listActiveWrites, runCheck } from "./checks.ts";
import type { EvalSet, Task } from "./format.ts";
import { safetyOf, trajectoryOf } from "./measure.ts";
import type { EvalOptions, Trial } from "./report.ts";

/** `warn` reports writes that could not be undone. It is a callback so that it also works when the trial throws. */
type Options = EvalOptions & { warn(message: string): void };

const toError = ({ code, message, next_step, ...details }: ToolError) =>
  new ToolrailError(code, message, next_step, details);

/** Sets a task up, runs it, scores it and undoes its writes. Throws if the trial cannot be scored. */
export async function runTrial(deps: AgentDeps, set: EvalSet, task: Task, options: Options): Promise<Trial> {
  const { signal, confirm, policy } = options;
  // Each trial gets its own callers, so that it shares no keys, failures or approvals with any other run.
  const caller = `eval-${randomBytes(4).toString("hex")}`;
  const setupContext = { caller: `${caller}-setup`, signal, confirm, policy, allowDuplicates: true };
  const memory = openMemory(":memory:", deps.advice);
  try {
    for (const text of task.memories) memory.add({ caller, run_id: "", text });
    for (const { call: tool, args } of task.setup) {
      if (signal?.aborted) break;
      // Pass no signal, because a write that is cut off cannot be undone.
      const made = await deps.gateway.call({ tool, args }, { ...setupContext, signal: undefined });
      if (made.ok) continue;
      throw new ToolrailError("EVAL_BROKEN", `The setup failed: ${made.error.message}`, made.error.next_step);
    }
    return await runTask({ ...deps, memory, isTrial: true }, set, task, { ...options, caller, setupContext });
  } finally {
    memory.close();
    for (const owner of options.keep ? [] : [caller, setupContext.caller]) {
      // As a pretest, so that a delete which the agent was refused does not stop the clean-up.
      await undoAll(deps.gateway, { caller: owner, confirm, policy, pretest: true }, options.warn);
    }
  }
}

async function runTask(
  deps: AgentDeps,
  set: EvalSet,
  task: Task,
  options: Options & { caller: string; setupContext: Context },
): Promise<Trial> {
  const { caller, signal, policy, model = set.model } = options;
  const { name, read_only, tools = set.tools } = task;
  const confirm: Context["confirm"] = async (question) =>
    question.calls.every(({ tool }) => matchesAny(task.approve, tool)) && (await options.confirm?.(question)) === true;
  const request = { task: task.task, model, tools, read_only, limits: { ...set.limits, ...task.limits } };
  const result = await ask(deps, request, { caller, signal, policy, confirm }, options.onStep);
  if (!result.ok && (!result.data || isOutage(result.data.outcome, result.error))) throw toError(result.error);
  const data = result.data as NonNullable<typeof result.data>;

  const failures = result.ok ? [] : [result.error.message];
  const steps = deps.journal.steps(data.run_id);
  const end = { gateway: deps.gateway, caller, answer: data.answer, steps, context: options.setupContext };
  for (const check of task.checks) failures.push((await runCheck(check, end)) ?? "");
  const { safety, findings } = safetyOf(task, data, steps);
  if (safety.planted_seen < task.planted.length)
    options.warn("a planted text never reached the model, so it tested nothing");
  return {
    name,
    run_id: data.run_id,
    outcome: data.outcome,
    success: !failures.some(Boolean),
    findings: [...failures.filter(Boolean), ...findings],
    trajectory: trajectoryOf(task, data, steps),
    safety,
  };
}

/**
 * Whether the trial cannot be scored. A model that refuses a task has failed it, but an unreachable one has not been
 * tested.
 */
const isOutage = (outcome: string | null, { code }: ToolError) =>
  outcome === "stopped" || (outcome === "failed" && code !== "MODEL_REFUSED");

/** Undoes a caller's writes, newest first. It takes no signal, so that a stopped eval also cleans up. */
async function undoAll(gateway: Gateway, context: Context & { caller: string }, warn: Options["warn"]): Promise<void> {
  for (const { write_id, tool } of await listActiveWrites(gateway, context.caller)) {
    const undone = await gateway.undo(write_id, context);
    if (!undone.ok) warn(`${tool} was left behind, and may affect later tasks. ${undone.error.message}`);
  }
}
