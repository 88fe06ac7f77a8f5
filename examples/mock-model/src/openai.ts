import assert from "node:assert/strict";
import * as v from "valibot";
import { type Format, halves } from "./types.ts";

const name = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));
const type = v.literal("function");
const jsonObject = v.pipe(v.string(), v.startsWith("{"), v.parseJson());
const call = v.strictObject({ id: v.string(), type, function: v.strictObject({ name, arguments: jsonObject }) });
const message = v.variant("role", [
  v.strictObject({ role: v.picklist(["system", "user"]), content: v.pipe(v.string(), v.nonEmpty()) }),
  v.strictObject({ role: v.literal("tool"), tool_call_id: v.string(), content: v.string() }),
  v.strictObject({
    role: v.literal("assistant"),
    content: v.nullable(v.string()),
    reasoning_content: v.optional(v.string()),
    tool_calls: v.optional(v.pipe(v.array(call), v.nonEmpty())),
  }),
]);
const tool = v.object({ type, function: v.object({ name, parameters: v.object({ type: v.literal("object") }) }) });
const request = v.strictObject({
  model: v.string(),
  max_tokens: v.pipe(v.number(), v.integer(), v.minValue(1)),
  stream: v.literal(true),
  stream_options: v.strictObject({ include_usage: v.literal(true) }),
  messages: v.array(message),
  tools: v.optional(v.array(tool), []),
  tool_choice: v.optional(v.literal("auto")),
});

export const openai: Format = {
  read(body) {
    const { model, messages, tools } = v.parse(request, body);
    let open: string[] = [];
    for (const message of messages) {
      const answered = message.role === "tool" ? message.tool_call_id : undefined;
      assert.equal(answered, open.shift(), "each tool call needs its result straight after it");
      if (message.role === "assistant") open = message.tool_calls?.map(({ id }) => id) ?? [];
    }
    assert(open.length === 0 && messages.at(-1)?.role !== "assistant", "the last message must be a user's or a tool's");
    return {
      provider: "openai",
      model,
      task: messages.find(({ role }) => role === "user")?.content ?? "",
      turn: messages.filter(({ role }) => role === "assistant").length + 1,
      results: messages.flatMap((message) => (message.role === "tool" ? message.content : [])),
      tools: tools.map((tool) => tool.function.name),
    };
  },

  events({ thinking, text, calls, finish, usage }) {
    const deltas = [
      { role: "assistant", reasoning_content: thinking },
      ...(text ? halves(text).map((content) => ({ content })) : []),
      ...calls.flatMap(({ id, name, input }, index) => [
        { tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] },
        ...halves(input).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
    ];
    const reasons = { length: "length", refused: "content_filter", none: calls.length > 0 ? "tool_calls" : "stop" };
    return [
      deltas.map((delta) => event({ choices: [{ index: 0, delta }] })),
      [
        event({ choices: [{ index: 0, delta: {}, finish_reason: reasons[finish ?? "none"] }] }),
        ...(usage ? [event({ choices: [], usage: { prompt_tokens: usage[0], completion_tokens: usage[1] } })] : []),
        "data: [DONE]\n\n",
      ],
    ];
  },
};

const event = (chunk: object) => `data: ${JSON.stringify(chunk)}\n\n`;
