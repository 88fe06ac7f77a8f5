import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { type StructuredToolInterface, tool } from "@langchain/core/tools";
import { Command } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { type ApprovalInterrupt, toolrailTools, wrapTools } from "@toolrail/framework-adapter/langchain";
import { createAgent } from "langchain";
import { z } from "zod";
import { type Attempt, nextCalls, type Outcome } from "./attempt.ts";
import { placeOrder } from "./shop.ts";

for (const prefix of ["LANGSMITH", "LANGCHAIN"])
  for (const name of ["TRACING", "TRACING_V2"]) delete process.env[`${prefix}_${name}`];

async function chooseTools({ shop, tools }: Attempt): Promise<StructuredToolInterface[]> {
  if (typeof tools === "object") return toolrailTools(tools);
  const schema = z.object({ item: z.string() });
  const own = [tool((order) => placeOrder(shop, order), { name: "place_order", schema })];
  return tools === "own" ? own : wrapTools(own, { effects: { place_order: "write" } });
}

export async function attempt(given: Attempt): Promise<Outcome> {
  const { job, folder, resume } = given;
  // A retry has no checkpoints, like a step that failed before its own was saved.
  const { file = join(folder, `${randomUUID()}.db`), waiting = [] } = JSON.parse(resume?.paused ?? "{}");
  const answers = waiting.map(({ id, value }: { id: string; value: ApprovalInterrupt }) => [
    id,
    resume?.approved ? { approve: value.id } : { refuse: value.id },
  ]);
  const outcome: Outcome = { results: [] };
  const checkpointer = SqliteSaver.fromConnString(file);
  const agent = createAgent({ model: new MockModel(given, outcome), tools: await chooseTools(given), checkpointer });
  const input = resume ? new Command({ resume: Object.fromEntries(answers) }) : { messages: ["Do the job."] };
  const result = await agent.invoke(input, { configurable: { thread_id: job } }).finally(() => checkpointer.db.close());
  if (result.__interrupt__?.length) outcome.paused = JSON.stringify({ file, waiting: result.__interrupt__ });
  return outcome;
}

class MockModel extends BaseChatModel {
  constructor(
    private readonly attempt: Attempt,
    private readonly outcome: Outcome,
  ) {
    super({});
  }

  _llmType() {
    return "mock";
  }

  override bindTools() {
    return this;
  }

  async _generate(messages: BaseMessage[]) {
    this.outcome.results = messages.filter(ToolMessage.isInstance).map(({ text }) => text);
    const calls = nextCalls(this.attempt.turns, this.outcome.results.length);
    const tool_calls = calls.map(({ id, name, input }) => ({ id, name, args: input }));
    return { generations: [{ text: "", message: new AIMessage({ content: "Done.", tool_calls }) }] };
  }
}
