import { tool as langchainTool } from "@langchain/core/tools";
import { tool as agentsTool, RunContext } from "@openai/agents";
import * as aiSdk from "@toolrail/framework-adapter/ai-sdk";
import * as langchain from "@toolrail/framework-adapter/langchain";
import * as openaiAgents from "@toolrail/framework-adapter/openai-agents";
import { tool as aiTool } from "ai";
import { expect, test } from "vitest";
import { z } from "zod";

const schema = z.object({ item: z.string() });
const execute = async () => ({});
const named = { name: "order", description: "Order" };

const shownSchemas = {
  aiSdk: (options) =>
    aiSdk.wrapTools({ order: aiTool({ inputSchema: schema, execute }) }, options).order.inputSchema.jsonSchema,
  openaiAgents: (options) =>
    openaiAgents.wrapTools([agentsTool({ ...named, parameters: schema, execute })], options)[0].parameters,
  langchain: (options) => langchain.wrapTools([langchainTool(execute, { ...named, schema })], options)[0].schema,
};

test.for(Object.entries(shownSchemas))("%s lets a strict model send a write's key", async ([, shownSchema]) => {
  for (const [effect, names] of Object.entries({ write: ["item", "idempotency_key"], read: ["item"] })) {
    const { properties, required } = await shownSchema({ job: "job", effects: { order: effect } });
    expect([Object.keys(properties), required]).toEqual([names, names]);
  }
});

test("a LangChain tool's argument that has a default may be left out", async () => {
  const own = langchainTool(async (args) => args, {
    ...named,
    schema: schema.extend({ count: z.number().default(1) }),
  });
  const [order] = langchain.wrapTools([own], { job: "default", effects: { order: "write" } });
  expect(JSON.parse(await order.invoke({ item: "tea" })).data).toEqual({ item: "tea", count: 1 });
});

test("an OpenAI Agents tool whose refinement fails is known not to have run", async () => {
  const parameters = z.object({ item: z.string().refine((item) => item !== "ink") });
  const own = agentsTool({ ...named, parameters, execute, errorFunction: null });
  const [order] = openaiAgents.wrapTools([own], { job: "refinement", effects: { order: "write" } });
  expect(JSON.parse(await order.invoke(new RunContext(), '{"item":"ink"}')).error.code).toBe("INVALID_ARGUMENT");
});
