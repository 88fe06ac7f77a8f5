import type { RunnableConfig } from "@langchain/core/runnables";
import {
  DynamicStructuredTool,
  type StructuredToolInterface,
  ToolInputParsingException,
  type ToolRunnableConfig,
} from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { getCurrentTaskInput, interrupt, isGraphBubbleUp } from "@langchain/langgraph";
import { inputJsonSchema, type StandardSchema, ToolrailError } from "@toolrail/error-shape";
import type { Gateway, Question } from "@toolrail/gateway";
import { fingerprint } from "@toolrail/idempotency";
import { type PortableTool, portableTools, requireJob, type ToolOptions, writeIds } from "./toolset.ts";
import { checkWrapOptions, type WrapOptions, withKeyArgument, wrapCall } from "./wrap.ts";

/** The value of an interrupt. Resume the graph with `{ approve: id }` or `{ refuse: id }`. */
export type ApprovalInterrupt = { id: string; question: Question; resume_with: string };

type OptionalJob<Options> = Omit<Options, "job"> & { job?: string };
/** `pause` takes a throw that must reach the graph, which the gateway would otherwise turn into a result. */
type Open = (config: ToolRunnableConfig, pause: (thrown: unknown) => void) => Promise<Pick<PortableTool, "run">>;

/** Calls that run side by side in one node share its resume values, so whichever reads an answer keeps it for the others. */
const answersByTask = new WeakMap<object, Map<unknown, boolean>>();

/**
 * A gateway's tools for LangChain and LangGraph. `job` is the `thread_id` by default. A call that needs a person
 * interrupts the graph.
 *
 * @example
 * const agent = createAgent({ model, tools: await toolrailTools(gateway), checkpointer });
 * await agent.invoke({ messages }, { configurable: { thread_id: job.id } });
 */
export async function toolrailTools(
  gateway: Gateway,
  { job, ...options }: OptionalJob<ToolOptions> = {},
): Promise<DynamicStructuredTool[]> {
  return (await portableTools(gateway, options)).map((tool) => connect(job, tool, async () => tool));
}

/**
 * Gives existing tools idempotency keys, the repeat guard and shaped errors. What a tool returns becomes `data`.
 *
 * @example
 * const tools = wrapTools([placeOrder], { effects: { place_order: "write" } });
 */
export function wrapTools(
  tools: StructuredToolInterface[],
  options: OptionalJob<WrapOptions>,
): StructuredToolInterface[] {
  checkWrapOptions(
    options,
    tools.map(({ name }) => name),
  );
  return tools.map((tool) => (Object.hasOwn(options.effects, tool.name) ? wrapTool(tool, options) : tool));
}

function wrapTool(tool: StructuredToolInterface, options: OptionalJob<WrapOptions>) {
  const described = { name: tool.name, description: tool.description, input: toJsonSchema(tool.schema) };
  // LangChain describes a schema's output, in which an argument that has a default is required.
  const accepted = "~standard" in tool.schema && inputJsonSchema(tool.schema as StandardSchema);
  // Without the call's id, the tool returns its own value and not a message.
  const open: Open = ({ toolCall: _, ...config }, pause) =>
    wrapCall({ ...described, input: accepted || described.input }, options, (args) =>
      tool.invoke(args, config).catch((thrown: unknown) => {
        if (thrown instanceof ToolInputParsingException)
          throw new ToolrailError("INVALID_ARGUMENT", thrown.message, "Call again with that fixed.");
        if (!isGraphBubbleUp(thrown)) throw thrown;
        pause(thrown);
        throw new ToolrailError("CANCELLED", "The tool paused the graph", "Resume the graph.");
      }),
    );
  const shown = { ...described, input: withKeyArgument(described.input, options.effects[tool.name]) };
  return Object.assign(connect(options.job, shown, open), { returnDirect: tool.returnDirect ?? false });
}

function connect(job: string | undefined, tool: { name: string; description: string; input: object }, open: Open) {
  async function func(input: unknown, _: unknown, config: ToolRunnableConfig = {}): Promise<string> {
    const paused: unknown[] = [];
    const state = readState(config);
    const confirm = async (question: Question) => {
      try {
        return state && askPerson(state, fingerprint([config.toolCall?.id, question]), question);
      } catch (thrown) {
        paused.push(thrown);
        return undefined;
      }
    };
    const results = Array.isArray(state?.messages) ? state.messages.filter((each) => each?.tool_call_id) : [];
    const result = await (await open(config, (thrown) => paused.push(thrown))).run(input, {
      job: requireJob(job ?? config.configurable?.thread_id?.toString()),
      seen: writeIds(results.map(({ content }) => content)),
      signal: config.signal,
      confirm,
    });
    if (paused.length > 0) throw paused[0];
    return JSON.stringify(result);
  }
  const fields = { name: tool.name, description: tool.description, func };
  // The model is shown the schema, but LangChain does not check it: the gateway does, and says how to fix a wrong call.
  const unchecked = new DynamicStructuredTool({ ...fields, schema: { type: "object" } });
  const shown: DynamicStructuredTool = new DynamicStructuredTool({ ...fields, schema: tool.input });
  return Object.assign(shown, { call: unchecked.call.bind(unchecked) });
}

/** The input of the graph's node, or undefined outside a graph. */
function readState(config: RunnableConfig): { messages?: unknown } | undefined {
  try {
    return Object(getCurrentTaskInput(config));
  } catch {
    return undefined;
  }
}

/**
 * LangGraph matches resume values to interrupts by their order, which changes when an earlier write replays or calls
 * run side by side. An answer therefore names its question, and one for another question is passed over.
 */
function askPerson(task: object, id: string, question: Question): boolean | undefined {
  const answers = answersByTask.get(task) ?? new Map<unknown, boolean>();
  answersByTask.set(task, answers);
  const value: ApprovalInterrupt = { id, question, resume_with: "{ approve: id } or { refuse: id }" };
  while (!answers.has(id)) {
    const { approve, refuse } = Object(interrupt(value));
    answers.set(approve, true).set(refuse, false);
  }
  return answers.get(id);
}
