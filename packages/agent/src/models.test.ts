import { toFailure } from "@toolrail/error-shape";
import { startMockModel } from "@toolrail/example-mock-model";
import { serve } from "@toolrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { connectModel } from "./models.ts";

const key = "sk-test-0123456789";
const soon = { "retry-after": "0" };

describe.concurrent.each(["anthropic", "openai"])("%s", (provider) => {
  /** Asks a model that makes these moves, and repeats the last. */
  async function complete(...moves) {
    const mock = await startMockModel(() => moves[mock.requests.length - 1] ?? moves.at(-1));
    const model = await connectModel({ provider, model: "m", base_url: mock.url }, { key });
    const result = await model.complete("Hello").catch(toFailure);
    mock.close();
    expect(mock.rejections).toEqual([]);
    return { ...result, requests: mock.requests };
  }

  test("gives the text without the reasoning, and the counts", async () => {
    const { text, usage, requests } = await complete({ thinking: "Hm.", text: "Hi there", usage: [12, 3] });
    expect({ text, usage }).toEqual({ text: "Hi there", usage: { input_tokens: 12, output_tokens: 3 } });
    expect(requests[0].headers["x-api-key"] ?? requests[0].headers.authorization).toContain(key);
  });

  test("counts that are not reported are estimated, not zero", async () => {
    const { usage } = await complete({ text: "Hi", usage: false });
    expect(usage.estimated).toBe(true);
    expect(Math.min(usage.input_tokens, usage.output_tokens)).toBeGreaterThan(0);
  });

  test("a rate limit is waited out, at no cost", async () => {
    const result = await complete({ status: 429, headers: soon }, { text: "Hi", usage: [5, 1] });
    expect([result.text, result.usage]).toEqual(["Hi", { input_tokens: 5, output_tokens: 1 }]);
  });

  test("a long rate limit is reported at once", async () => {
    const { error, requests } = await complete({ status: 429, headers: { "retry-after": "3600" } });
    expect(error).toMatchObject({ code: "RATE_LIMITED", retry_after_seconds: 3600 });
    expect(requests).toHaveLength(1);
  });

  test("a server that keeps failing is tried four times", async () => {
    const { error, requests } = await complete({ status: 503, headers: soon });
    expect([error.code, requests.length]).toEqual(["MODEL_UNAVAILABLE", 4]);
  });

  test.each([{ cut: "end", text: "The total is 1" }, { cut: "reset", text: "The total is 1" }, {}])(
    "a broken reply is asked for again, and charged: %o",
    async (broken) => {
      const { text, usage } = await complete(broken, { text: "The total is 165", usage: [5, 1] });
      expect([text, usage.estimated]).toEqual(["The total is 165", true]);
    },
  );

  test.each([
    ["length", "MODEL_ERROR"],
    ["refused", "MODEL_REFUSED"],
  ])("a reply that ends with %s is no answer", async (finish, code) => {
    expect((await complete({ text: "The total is", finish })).error.code).toBe(code);
  });

  test("a refused key is not tried again, or shown", async () => {
    const { error, requests } = await complete({ status: 401, text: `Bad key ${key}` });
    expect([error.message, requests.length]).toEqual(["The model m failed: it answered 401: Bad key [masked]", 1]);
  });
});

test("a redirect does not carry the key away", async () => {
  const other = await serve();
  const mock = await startMockModel(() => ({ status: 307, headers: { location: other.url } }));
  onTestFinished(mock.close);
  const model = await connectModel({ provider: "anthropic", model: "m", base_url: mock.url }, { key });
  await expect(model.complete("Hello")).rejects.toThrow("answered 307");
  expect(other.requests).toEqual([]);
});

test.each([
  ["model_length", { error: { message: "The reply of m was cut short" } }],
  ["MAX_TOKENS", { error: { message: "The reply of m was cut short" } }],
  ["error", { text: "Whole" }],
  ["abort", { text: "Whole" }],
  ["insufficient_system_resource", { text: "Whole" }],
  ["eos_token", { text: "First" }],
])("a reply that a server ends with %s gives %j", async (reason, expected) => {
  const { url, requests } = await serve(() => {
    const [content, finish_reason] = requests.length > 1 ? ["Whole", "stop"] : ["First", reason];
    const chunk = JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason }] });
    return { headers: { "content-type": "text/event-stream" }, body: `data: ${chunk}\n\ndata: [DONE]\n\n` };
  });
  const model = await connectModel({ provider: "openai", model: "m", base_url: url });
  expect(await model.complete("Hello").catch(toFailure)).toMatchObject(expected);
});

test("the Responses API gets tools and options, and its reasoning is kept to be sent back", async () => {
  const reasoning = { type: "reasoning", id: "rs_1" };
  const call = { type: "function_call", id: "fc_1", call_id: "call_1", name: "search", arguments: "{}" };
  const events = [
    { type: "response.output_item.added", output_index: 0, item: reasoning },
    { type: "response.output_item.done", output_index: 0, item: { ...reasoning, encrypted_content: "sealed" } },
    { type: "response.output_item.added", output_index: 1, item: call },
    { type: "response.output_item.done", output_index: 1, item: { ...call, status: "completed" } },
    { type: "response.completed", response: { usage: { input_tokens: 9, output_tokens: 4 } } },
  ];
  const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
  const { url, requests } = await serve(() => ({ headers: { "content-type": "text/event-stream" }, body }));
  const settings = { provider: "openai", model: "gpt-5", options: { reasoning: { effort: "low" } } };
  // Every request goes to the local server, so the provider's own address only chooses the API.
  const model = await connectModel(settings, { fetch: (to, request) => fetch(url + new URL(to).pathname, request) });
  const prompt = [{ role: "user", content: [{ type: "text", text: "Hello" }] }];
  const tools = [{ type: "function", name: "search", inputSchema: { type: "object" } }];

  const { parts, usage } = await model.respond({ prompt, tools });
  expect([parts[1], usage]).toMatchObject([{ id: "call_1", name: "search" }, { input_tokens: 9 }]);
  const content = [{ type: "reasoning", text: "", providerOptions: parts[0].metadata }];
  await model.respond({ prompt: [...prompt, { role: "assistant", content }], tools });
  expect(requests[1].url).toBe("/v1/responses");
  expect(JSON.parse(requests[1].body)).toMatchObject({
    store: false,
    include: ["reasoning.encrypted_content"],
    reasoning: { effort: "low" },
    tools: [{ name: "search", strict: false }],
    input: [{ role: "user" }, { type: "reasoning", encrypted_content: "sealed" }],
  });
  await expect(connectModel({ ...settings, options: { tools: [] } })).rejects.toThrow("must not set tools");
});

test("a reply in another format is named as such, and not asked for again", async () => {
  const body = 'data: {"type":"response.created","response":{"id":"1"}}\n\n';
  const { url, requests } = await serve(() => ({ headers: { "content-type": "text/event-stream" }, body }));
  const model = await connectModel({ provider: "openai", api: "responses", model: "m", base_url: url });
  await expect(model.complete("Hello")).rejects.toThrow("its reply is not in this API's format");
  expect(requests).toHaveLength(1);
});
