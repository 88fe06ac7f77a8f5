// What a call may ask for beside its arguments. Each part is loaded only if it is used.

import { ToolrailError, toFailure } from "@toolrail/error-shape";
import type { Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import { holdsFile } from "../files/references.ts";
import type { ReadJob } from "../jobs/wait.ts";
import { notify } from "../middleware/events.ts";
import type { CallRequest } from "../types.ts";
import { aroundExecutors } from "./around-executors.ts";
import { orThrow } from "./execute.ts";
import type { Plan, RequestContext } from "./types.ts";
import { withQuestionWarning } from "./warnings.ts";

export type Planner = (context: RequestContext, tool: Tool, args: unknown) => Promise<Plan>;

/** Plans a call with its `$file` and `$base64` arguments, `wait_seconds` and `save_to`, and passes its progress on. */
export function planWithExtras(
  given: RequestContext,
  tool: Tool,
  request: CallRequest,
  { plan, readJob }: { plan: Planner; readJob: ReadJob },
): Promise<Plan> {
  const { save_to, wait_seconds, select } = request;
  return planWithFiles(withProgress(given, tool), [{ tool, args: request.args }], async (own, [call]) => {
    if (save_to === undefined && wait_seconds === undefined) return plan(own, tool, call?.args);
    if (isTask(tool)) throw invalid("save_to and wait_seconds are for one call, and this tool is a task", "them");
    if (save_to !== undefined && select) throw invalid("save_to saves the whole reply, so it takes no select", "one");
    const context =
      wait_seconds === undefined
        ? own
        : (await import("../jobs/wait.ts")).waitingForJob(own, tool, wait_seconds, readJob);
    const saving =
      save_to === undefined ? undefined : await (await import("../files/save.ts")).savingReply(context, tool, save_to);
    const uncached = { ...(saving?.tool ?? tool), cache_seconds: undefined };
    const planned = await plan(saving?.context ?? context, uncached, call?.args);
    return saving?.warning ? withQuestionWarning(planned, saving.warning) : planned;
  });
}

/** Plans calls with their `$file` and `$base64` values filled in, in a context that can send them. */
export async function planWithFiles<Call extends { tool: Tool; args: unknown }>(
  given: RequestContext,
  calls: Call[],
  plan: (context: RequestContext, calls: Call[]) => Promise<Plan>,
): Promise<Plan> {
  const hasFiles = ({ args }: Call) => (typeof args === "string" ? /"\$(file|base64)"/.test(args) : holdsFile(args));
  if (given.hasLiteralArgs || !calls.some(hasFiles)) return plan(given, calls);
  const { expandFiles } = await import("../files/arguments.ts");
  let context = given;
  const filled: Call[] = [];
  for (const call of calls) {
    const expanded = await expandFiles(context, call.tool, call.args);
    context = expanded.context;
    filled.push({ ...call, args: expanded.args });
  }
  return plan(context, filled).catch((thrown) => {
    // A corrected example would hold the files' content, and not their paths.
    const { corrected_example: _, ...error } = toFailure(thrown).error;
    return orThrow({ ok: false, error });
  });
}

/** The `data` of a saved reply describes the file, so the tool's own `select` and `output` do not apply to it. */
export const forPresenting = (tool: Tool, { save_to }: CallRequest): Tool =>
  save_to === undefined ? tool : { ...tool, select: undefined, output: undefined };

function withProgress(context: RequestContext, tool: Tool): RequestContext {
  const { onProgress } = context;
  if (!onProgress) return context;
  return aroundExecutors(context, tool, (executor) => ({
    execute: (sent, args, options) =>
      executor.execute(sent, args, {
        ...options,
        onProgress: (progress) => notify(() => onProgress({ tool: tool.name, ...progress })),
      }),
  }));
}

const invalid = (message: string, what: string) =>
  new ToolrailError("INVALID_ARGUMENT", message, `Call again without ${what}.`);
