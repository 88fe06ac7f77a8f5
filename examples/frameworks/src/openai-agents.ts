import { Agent, type Model, RunState, run, setTracingDisabled, type Tool, tool, Usage } from "@openai/agents";
import { toolrailTools, wrapTools } from "@toolrail/framework-adapter/openai-agents";
import { z } from "zod";
import { type Attempt, nextCalls, type Outcome } from "./attempt.ts";
import { placeOrder } from "./shop.ts";

setTracingDisabled(true);

async function chooseTools({ job, shop, tools }: Attempt): Promise<Tool[]> {
  if (typeof tools === "object") return toolrailTools(tools, { job });
  const described = { name: "place_order", description: "Place an order", parameters: z.object({ item: z.string() }) };
  const own = [tool({ ...described, execute: (order) => placeOrder(shop, order) })];
  return tools === "own" ? own : wrapTools(own, { job, effects: { place_order: "write" } });
}

export async function attempt(given: Attempt): Promise<Outcome> {
  const { resume } = given;
  const outcome: Outcome = { results: [] };
  const agent = new Agent({ name: "Buyer", model: mockModel(given, outcome), tools: await chooseTools(given) });
  const state = resume && (await RunState.fromString(agent, resume.paused));
  for (const waiting of state?.getInterruptions() ?? []) state?.[resume?.approved ? "approve" : "reject"](waiting);
  const result = await run(agent, state ?? "Do the job.");
  if (result.interruptions.length > 0) outcome.paused = result.state.toString();
  return outcome;
}

function mockModel({ turns }: Attempt, outcome: Outcome): Model {
  return {
    async getResponse({ input }) {
      const items = typeof input === "string" ? [] : input;
      outcome.results = items.flatMap((item) => (item.type === "function_call_result" ? Object(item.output).text : []));
      const calls = nextCalls(turns, outcome.results.length).map(({ id, name, input }) => ({
        type: "function_call" as const,
        ...{ callId: id, name, arguments: JSON.stringify(input) },
      }));
      const content = [{ type: "output_text" as const, text: "Done." }];
      const output =
        calls.length > 0 ? calls : [{ type: "message", role: "assistant", status: "completed", content } as const];
      return { usage: new Usage(), output };
    },
    getStreamedResponse() {
      throw new Error("The mock model does not stream");
    },
  };
}
