import { ToolrailError } from "@toolrail/error-shape";
import type { Gateway, Result } from "@toolrail/gateway";
import { asSchema, type JSONSchema7, jsonSchema, type ModelMessage, type Tool, type ToolSet } from "ai";
import {
  type Invocation,
  type PortableTool,
  portableTools,
  requireJob,
  type ToolOptions,
  writeIds,
} from "./toolset.ts";
import { checkWrapOptions, type WrapOptions, withKeyArgument, wrapCall } from "./wrap.ts";

type CallOptions = { toolCallId: string; messages: ModelMessage[]; abortSignal?: AbortSignal };
type Methods = Pick<PortableTool, "run" | "needsApproval">;

/**
 * A gateway's tools for the AI SDK. A call that needs a person becomes a `tool-approval-request`.
 *
 * @example
 * const tools = await toolrailTools(gateway, { job: job.id });
 * await generateText({ model, tools, prompt, stopWhen: stepCountIs(20) });
 */
export async function toolrailTools(gateway: Gateway, { job, ...options }: ToolOptions): Promise<ToolSet> {
  requireJob(job);
  const tools = (await portableTools(gateway, options)).map((tool) => {
    const described = { description: tool.description, inputSchema: jsonSchema(tool.input as JSONSchema7) };
    return [tool.name, { ...described, strict: false, ...connect(job, async () => tool) }];
  });
  return Object.fromEntries(tools);
}

/**
 * Gives existing tools idempotency keys, the repeat guard and shaped errors. What a tool returns becomes `data`.
 *
 * @example
 * const tools = wrapTools({ placeOrder }, { job: job.id, effects: { placeOrder: "write" } });
 */
export function wrapTools(tools: ToolSet, options: WrapOptions): ToolSet {
  requireJob(options.job);
  checkWrapOptions(
    options,
    Object.keys(tools).filter((name) => tools[name]?.execute),
  );
  const wrapped = Object.keys(options.effects).map((name) => [name, wrapTool(name, tools[name] as Tool, options)]);
  return { ...tools, ...Object.fromEntries(wrapped) };
}

function wrapTool(name: string, tool: Tool, options: WrapOptions) {
  // These two describe what the tool returns, which is now only a part of the result.
  const { outputSchema: _, toModelOutput: __, ...kept } = tool;
  const schema = asSchema(tool.inputSchema);
  const parse = async (value: unknown) => (await schema.validate?.(value)) ?? { success: true as const, value };

  const { needsApproval, execute } = connect(options.job, async (call) =>
    wrapCall({ name, description: name, input: await schema.jsonSchema }, options, async (args) => {
      const parsed = await parse(args);
      if (!parsed.success)
        throw new ToolrailError("INVALID_ARGUMENT", parsed.error.message, "Call again with that fixed.");
      return lastValue(await tool.execute?.(parsed.value, call as Parameters<NonNullable<Tool["execute"]>>[1]));
    }),
  );
  async function needsOwnApproval(input: unknown, call: CallOptions) {
    if (typeof tool.needsApproval !== "function") return tool.needsApproval === true;
    const parsed = await parse(input);
    return parsed.success && tool.needsApproval(parsed.value, call as Parameters<typeof tool.needsApproval>[1]);
  }
  return {
    ...kept,
    // With no validator here, wrong arguments reach the gateway, which says how to fix them.
    inputSchema: jsonSchema(async () => withKeyArgument(await schema.jsonSchema, options.effects[name])),
    needsApproval: async (input: unknown, call: CallOptions) =>
      (await needsOwnApproval(input, call)) || needsApproval(input, call),
    execute,
  };
}

/** A tool may stream preliminary results, of which the last is the final one. */
async function lastValue(output: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(output))) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>);
  return last;
}

function connect(job: string, open: (call: CallOptions) => Promise<Methods>) {
  return {
    // The SDK asks again when an approval comes back, and refuses the call if it no longer needs one, as a replay does not.
    needsApproval: async (input: unknown, call: CallOptions) =>
      isApproved(call) || (await (await open(call)).needsApproval(input, toInvocation(job, call))) !== undefined,
    execute: async (input: unknown, call: CallOptions): Promise<Result> =>
      (await open(call)).run(input, toInvocation(job, call)),
  };
}

function toInvocation(job: string, call: CallOptions): Invocation {
  const outputs = partsOf(call.messages).map((part) => part.type === "tool-result" && Object(part.output).value);
  return { job, seen: writeIds(outputs), signal: call.abortSignal, isApproved: isApproved(call) };
}

/** Only an answer in the last message counts, because some providers use a call's id again in a later turn. */
function isApproved({ toolCallId, messages }: CallOptions): boolean {
  const answers = partsOf(messages.slice(-1));
  if (answers.some((part) => part.type === "tool-result" && part.toolCallId === toolCallId)) return false;
  const request = partsOf(messages).findLast(
    (part) => part.type === "tool-approval-request" && part.toolCallId === toolCallId,
  );
  return answers.some(
    (part) => part.type === "tool-approval-response" && part.approvalId === Object(request).approvalId && part.approved,
  );
}

type Part = Exclude<ModelMessage["content"], string>[number];

const partsOf = (messages: ModelMessage[] = []) =>
  messages.flatMap(({ content }): Part[] => (typeof content === "string" ? [] : content));
