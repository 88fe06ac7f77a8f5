import { toolrailTools, wrapTools } from "@toolrail/framework-adapter/ai-sdk";
import { generateText, type ModelMessage, stepCountIs, type ToolSet, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { z } from "zod";
import { type Attempt, nextCalls, type Outcome } from "./attempt.ts";
import { placeOrder } from "./shop.ts";

async function chooseTools({ job, shop, tools }: Attempt): Promise<ToolSet> {
  if (typeof tools === "object") return toolrailTools(tools, { job });
  const inputSchema = z.object({ item: z.string() });
  const own = { place_order: tool({ inputSchema, execute: (order) => placeOrder(shop, order) }) };
  return tools === "own" ? own : wrapTools(own, { job, effects: { place_order: "write" } });
}

export async function attempt(given: Attempt): Promise<Outcome> {
  const { resume } = given;
  const messages: ModelMessage[] = resume ? JSON.parse(resume.paused) : [{ role: "user", content: "Do the job." }];
  if (resume) {
    const answers = approvalIds(messages).map((approvalId) => ({ approvalId, approved: resume.approved }));
    messages.push({ role: "tool", content: answers.map((each) => ({ type: "tool-approval-response", ...each })) });
  }
  const outcome: Outcome = { results: [] };
  const { response } = await generateText({
    model: mockModel(given, outcome),
    tools: await chooseTools(given),
    messages,
    stopWhen: stepCountIs(20),
    experimental_telemetry: { isEnabled: false },
  });
  if (approvalIds(response.messages).length > 0) outcome.paused = JSON.stringify([...messages, ...response.messages]);
  return outcome;
}

function approvalIds(messages: ModelMessage[]): string[] {
  const content = messages.findLast(({ role }) => role === "assistant")?.content ?? "";
  return typeof content === "string" ? [] : content.flatMap((part) => ("approvalId" in part ? part.approvalId : []));
}

function mockModel({ turns }: Attempt, outcome: Outcome) {
  return new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const parts = prompt.flatMap((message) => (message.role === "tool" ? message.content : []));
      outcome.results = parts.flatMap((part) =>
        part.type === "tool-result" ? JSON.stringify(Object(part.output).value ?? part.output) : [],
      );
      const calls = nextCalls(turns, outcome.results.length).map(({ id, name, input }) => ({
        type: "tool-call" as const,
        ...{ toolCallId: id, toolName: name, input: JSON.stringify(input) },
      }));
      return {
        content: calls.length > 0 ? calls : [{ type: "text", text: "Done." }],
        finishReason: { unified: calls.length > 0 ? "tool-calls" : "stop", raw: undefined },
        usage: {
          inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
          outputTokens: { total: 0, text: 0, reasoning: 0 },
        },
        warnings: [],
      };
    },
  });
}
