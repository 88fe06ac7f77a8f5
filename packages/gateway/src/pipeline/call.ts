import { toFailure, unknownField } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import { invalidSelect, isTask, withoutChecks } from "@toolrail/schema-core/calls";
import { senderHash } from "../credentials.ts";
import { checkFairly } from "../heavy/offload.ts";
import type { ReadJob } from "../jobs/wait.ts";
import type { CallRequest, Result } from "../types.ts";
import { loadOldValues } from "../undo/old-values.ts";
import { admit } from "./admit.ts";
import { duplicateRule } from "./duplicates.ts";
import { execute, orThrow, preview } from "./execute.ts";
import { forPresenting, type Planner, planWithExtras } from "./extras.ts";
import type { Found } from "./find-tool.ts";
import { isKeyOfEarlierWrite, toLedgerWrite } from "./ledger.ts";
import { runPipeline } from "./pipeline.ts";
import type { Plan, RequestContext, WholeResult } from "./types.ts";
import { confirmingUnchecked, suggestingUnchecked } from "./unchecked.ts";

const FIELDS = [
  "tool",
  "args",
  "select",
  "idempotency_key",
  "dry_run",
  "unchecked",
  "save_to",
  "wait_seconds",
] satisfies (keyof CallRequest)[];

type CallOptions = {
  /** A `read` refuses a tool that writes. */
  kind?: "call" | "read";
  /** An earlier result's `next_page`. */
  page?: unknown;
  /** This continues a read that has been authorized, so nobody is asked again. */
  isAuthorized?: boolean;
};

/** Calls one tool, and presents the result to its caller. */
export async function call(context: RequestContext, request: CallRequest, options?: CallOptions): Promise<Result> {
  const { tool, result } = await runCall(context, request, options);
  if (!tool) return result;
  if (!result.ok) return suggestingUnchecked(result, tool, request);
  const isAccepted = result.status === 202 && request.wait_seconds === undefined;
  const whole = isAccepted ? await (await import("../jobs/wait.ts")).withJob(context, tool, result) : result;
  return context.stages.present(context, forPresenting(tool, request), request, whole);
}

/** Takes one tool's call through the pipeline, and returns the whole result. `tool` is set if the call was admitted. */
export async function runCall(
  context: RequestContext,
  request: CallRequest,
  options: CallOptions = {},
): Promise<{ tool?: Tool; result: WholeResult }> {
  const { kind = "call", page } = options;
  const pending = { kind, name: request.tool, request, page, context, startedAt: performance.now() };
  const admitted = await admitCall(context, request, kind === "read").catch(toFailure);
  if (!admitted.ok) return { result: await runPipeline({ tools: [], ...pending }, admitted) };
  const { tool } = admitted;
  const planArguments: Planner = async (own, called, args) =>
    // A task has no document: all its checks are the user's own.
    request.unchecked === true && !isTask(called)
      ? confirmingUnchecked(await planCall(own, withoutChecks(called, args), { ...request, args }, options), called)
      : planCall(own, called, { ...request, args }, options);
  const plan = () => planWithExtras(context, tool, request, { plan: planArguments, readJob });
  return { tool, result: await runPipeline({ tools: [tool], ...pending }, plan) };
}

const readJob: ReadJob = async (context, request) => (await runCall(context, request, { kind: "read" })).result;

async function admitCall(context: RequestContext, request: CallRequest, isReadOnly: boolean): Promise<Found> {
  const admitted = unknownField(request, FIELDS) ?? (await admit(context, request.tool, isReadOnly));
  if (!admitted.ok) return admitted;
  context.secrets.notePayload(admitted.tool, "input", request.args);
  // This is checked before the repeat guard, so that a bad `select` does not count against good arguments.
  return (request.select && invalidSelect(request.select)) || admitted;
}

async function planCall(
  context: RequestContext,
  tool: Tool,
  request: CallRequest,
  { page, isAuthorized }: CallOptions,
): Promise<Plan> {
  const { args } = orThrow(await checkFairly(context.caller, tool, request.args));
  const key = request.idempotency_key;
  const isRead = tool.effect === "read" && !(await isKeyOfEarlierWrite(context, tool, key));
  if (isTask(tool)) return (await import("../task/plan.ts")).planTask(context, tool, args, { key, isRead });
  if (!isRead) return planWrite(context, tool.effect === "read" ? { ...tool, effect: "write" } : tool, args, key);
  return {
    tool,
    cacheKey: async () => [args, page, await senderHash(context, tool)],
    read: () => execute(context, tool, args, { page, noRetry: key !== undefined }),
    ...basePlan(context, tool, args),
    ...(isAuthorized && { approval: undefined }),
  };
}

function planWrite(context: RequestContext, tool: Tool, args: Args, key: string | undefined): Plan {
  return {
    ...basePlan(context, tool, args),
    tools: [tool],
    async write(ledger, authorize) {
      const write = await toLedgerWrite(context, tool, args, { authorize });
      const written = await ledger.write({ ...write, key, refuse_duplicate: duplicateRule(context, [tool], key) });
      const old_values = written.ok && !written.undoable && (await loadOldValues(context, tool, written.write_id));
      return old_values ? { ...written, old_values } : written;
    },
  };
}

function basePlan(context: RequestContext, tool: Tool, args: Args) {
  return {
    context,
    approval: { tools: [tool], question: { calls: [{ tool: tool.name, args }] } },
    preview: async () => orThrow(await preview(context, tool, args)).request,
  };
}
