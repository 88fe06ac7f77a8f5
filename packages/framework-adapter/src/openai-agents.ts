import { type FunctionTool, type RunContext, type Tool, tool } from "@openai/agents";
import { isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Gateway } from "@toolrail/gateway";
import { type PortableTool, portableTools, requireJob, type ToolOptions, writeIds } from "./toolset.ts";
import { checkWrapOptions, type WrapOptions, withKeyArgument, wrapCall } from "./wrap.ts";

type Details = Parameters<FunctionTool["invoke"]>[2];
type Open = (run: RunContext, details?: Details) => Promise<Pick<PortableTool, "run" | "needsApproval">>;

/** How the SDK's default `errorFunction` reports a throw, which it gives in place of the tool's result. */
const CAUGHT_ERROR = "An error occurred while running the tool.";
/** The field of a run's context that carries `seen` across an interruption. The SDK saves the context with the run's state. */
const SAVED = "toolrail_seen";

/** The SDK shows a tool no conversation, so the writes that a run has seen are kept here. */
const seenByRun = new WeakMap<RunContext, string[]>();

/**
 * A gateway's tools for the OpenAI Agents SDK. A call that needs a person becomes one of the run's `interruptions`.
 *
 * @example
 * const tools = await toolrailTools(gateway, { job: job.id });
 * await run(new Agent({ name: "Buyer", tools }), prompt);
 */
export async function toolrailTools(gateway: Gateway, { job, ...options }: ToolOptions): Promise<Tool[]> {
  requireJob(job);
  return (await portableTools(gateway, options)).map((each) => connect(job, each, async () => each));
}

/**
 * Gives existing function tools idempotency keys, the repeat guard and shaped errors. What a tool returns becomes `data`.
 *
 * @example
 * const tools = wrapTools([placeOrder], { job: job.id, effects: { place_order: "write" } });
 */
export function wrapTools<Context>(tools: Tool<Context>[], options: WrapOptions): Tool<Context>[] {
  requireJob(options.job);
  checkWrapOptions(
    options,
    tools.flatMap((each) => (each.type === "function" ? each.name : [])),
  );
  const isListed = (each: Tool<Context>) => each.type === "function" && Object.hasOwn(options.effects, each.name);
  return tools.map((each) => (isListed(each) ? (wrapTool(each as FunctionTool, options) as Tool<Context>) : each));
}

function wrapTool(original: FunctionTool, options: WrapOptions): FunctionTool {
  const { name, description, parameters: input, strict, isEnabled, inputGuardrails, outputGuardrails } = original;
  const open: Open = (run, details) =>
    wrapCall({ name, description, input }, options, async (args) => {
      const output = await original.invoke(run, JSON.stringify(args), details).catch(rethrowShaped);
      if (typeof output === "string" && output.startsWith(CAUGHT_ERROR)) throw new Error(output);
      return output;
    });
  const shown = { name, description, input: withKeyArgument(input, options.effects[name]) };
  const connected = connect(options.job, shown, open, original.needsApproval);
  return Object.assign(connected, { strict, isEnabled, inputGuardrails, outputGuardrails });
}

/** A tool whose own schema refuses its input has not run. The SDK does not export that error's class. */
function rethrowShaped(thrown: unknown): never {
  const { name, originalError } = Object(thrown);
  if (name !== "InvalidToolInputError") throw thrown;
  const message = originalError?.message ?? "The arguments break a rule of the tool's schema";
  throw new ToolrailError("INVALID_ARGUMENT", message, "Call again with that fixed.");
}

function connect(
  job: string,
  { name, description, input }: { name: string; description: string; input: object },
  open: Open,
  needsOwnApproval?: FunctionTool["needsApproval"],
): FunctionTool {
  return tool({
    name,
    description,
    parameters: input as {
      type: "object";
      properties: Record<string, object>;
      required: [];
      additionalProperties: true;
    },
    strict: false,
    async needsApproval(run, sent, callId = "") {
      const seen = findSeen(run);
      const isNeeded =
        (await needsOwnApproval?.(run, sent as never, callId)) ||
        (await (await open(run)).needsApproval(sent, { job, seen })) !== undefined;
      if (isNeeded && isRecord(run.context) && !isApproved(run, name, callId))
        Reflect.set(run.context, SAVED, { toolName: name, callId, seen });
      return isNeeded;
    },
    async execute(sent, run, details) {
      const context = run as RunContext;
      const callId = details?.toolCall?.callId ?? "";
      const seen = findSeen(context);
      const invocation = { job, seen, signal: details?.signal, isApproved: isApproved(context, name, callId) };
      const result = await (await open(context, details)).run(sent, invocation);
      seen.push(...writeIds([result]));
      return JSON.stringify(result);
    },
  }) as Tool as FunctionTool;
}

const isApproved = (run: RunContext, toolName: string, callId: string) =>
  run.isToolApproved({ toolName, callId }) === true;

/** A resumed run is told from a retry, which may be given the same context, by having an answer to the saved call. */
function findSeen(run: RunContext): string[] {
  const saved = Object(run.context)[SAVED];
  const isResumed = isRecord(saved) && run.isToolApproved(saved as { toolName: string; callId: string }) !== undefined;
  const seen = seenByRun.get(run) ?? (isResumed && Array.isArray(saved.seen) ? [...saved.seen] : []);
  seenByRun.set(run, seen);
  return seen;
}
