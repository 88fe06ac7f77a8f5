import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import * as v from "valibot";
import type { Format } from "./types.ts";

const item = v.object({
  type: v.optional(v.string(), "message"),
  role: v.optional(v.string()),
  content: v.nullish(v.array(v.object({ text: v.optional(v.string(), "") })), []),
  call_id: v.optional(v.string()),
  output: v.optional(v.unknown()),
});
const request = v.object({
  model: v.string(),
  stream: v.literal(true),
  input: v.array(item),
  tools: v.optional(v.array(v.object({ type: v.string(), name: v.optional(v.string()) })), []),
});

export const responses: Format = {
  read(body) {
    const { model, input, tools } = v.parse(request, body);
    const calls = input.filter(({ type }) => type === "function_call");
    const outputs = input.filter(({ type }) => type === "function_call_output");
    const ids = (items: typeof input) => items.map(({ call_id }) => call_id);
    assert.deepEqual(ids(outputs), ids(calls), "each function_call needs its function_call_output");
    const isModels = (one?: (typeof input)[number]) => one?.type === "function_call" || one?.role === "assistant";
    return {
      provider: "openai",
      model,
      task: input.flatMap(({ role, content }) => (role === "user" ? content.map(({ text }) => text) : [])).join("\n"),
      turn: input.filter((one, index) => isModels(one) && !isModels(input[index - 1])).length + 1,
      results: outputs.map(({ output }) => (typeof output === "string" ? output : JSON.stringify(output))),
      tools: tools.map(({ type, name = type }) => name),
    };
  },

  events({ text, calls, usage }) {
    const items = [
      ...(text ? [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }] : []),
      // Unlike the other formats, this one matches results by an id that is unique in the whole conversation.
      ...calls.map(({ name, input }) => ({ type: "function_call", call_id: randomUUID(), name, arguments: input })),
    ];
    const counts = usage && { input_tokens: usage[0], output_tokens: usage[1], total_tokens: usage[0] + usage[1] };
    return [
      [
        event("response.created", { response: { id: "resp_1" } }),
        ...items.map((item) => event("response.output_item.done", { item })),
      ],
      [event("response.completed", { response: { id: "resp_1", usage: counts } })],
    ];
  },
};

const event = (type: string, fields: object) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
