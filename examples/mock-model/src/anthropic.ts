import assert from "node:assert/strict";
import * as v from "valibot";
import { type Format, halves, type Reply } from "./types.ts";

const name = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));
const cache_control = v.optional(v.strictObject({ type: v.literal("ephemeral") }));
const text = v.strictObject({ type: v.literal("text"), text: v.pipe(v.string(), v.regex(/\S/)), cache_control });
const object = v.custom((value) => value?.constructor === Object, "must be an object");
const toolUse = v.strictObject({ type: v.literal("tool_use"), id: name, name, input: object, cache_control });
const thinking = v.strictObject({ type: v.literal("thinking"), thinking: v.string(), signature: v.literal("signed") });
const toolResult = v.strictObject({
  type: v.literal("tool_result"),
  tool_use_id: name,
  content: v.string(),
  is_error: v.optional(v.boolean()),
  cache_control,
});
const message = v.variant("role", [
  v.strictObject({ role: v.literal("user"), content: v.array(v.variant("type", [text, toolResult])) }),
  v.strictObject({ role: v.literal("assistant"), content: v.array(v.variant("type", [text, toolUse, thinking])) }),
]);
const request = v.strictObject({
  model: v.string(),
  max_tokens: v.pipe(v.number(), v.integer(), v.minValue(1)),
  stream: v.literal(true),
  system: v.optional(v.array(text)),
  messages: v.array(message),
  tools: v.optional(v.array(v.object({ name, input_schema: v.object({ type: v.literal("object") }) })), []),
  tool_choice: v.optional(v.object({ type: v.literal("auto") })),
});

export const anthropic: Format = {
  read(body, headers) {
    const { model, messages, tools } = v.parse(request, body);
    assert(headers["anthropic-version"] && headers["x-api-key"], "a header is missing");
    assert(messages.length % 2 === 1, "the last message must be the user's");
    let open: string[] = [];
    for (const [index, { role, content }] of messages.entries()) {
      assert(role === (index % 2 ? "assistant" : "user") && content.length > 0, "roles must alternate, with content");
      const answered = content.flatMap((block) => (block.type === "tool_result" ? block.tool_use_id : []));
      assert.deepEqual(answered, open, "each tool_use needs its tool_result in the next message");
      open = content.flatMap((block) => (block.type === "tool_use" ? block.id : []));
    }
    const blocks = messages.flatMap(({ content }) => [...content]);
    const ids = blocks.flatMap((block) => (block.type === "tool_use" ? block.id : []));
    assert(new Set(ids).size === ids.length, "tool_use ids must be unique");
    assert(blocks.filter((block) => "cache_control" in block).length <= 3, "too many cache breakpoints");
    return {
      provider: "anthropic",
      model,
      task: blocks.find((block) => block.type === "text")?.text ?? "",
      turn: (messages.length + 1) / 2,
      results: blocks.flatMap((block) => (block.type === "tool_result" ? block.content : [])),
      tools: tools.map((tool) => tool.name),
    };
  },

  events(reply) {
    const [input_tokens, output_tokens] = reply.usage ?? [0, 0];
    const reasons = {
      length: "max_tokens",
      refused: "refusal",
      none: reply.calls.length > 0 ? "tool_use" : "end_turn",
    };
    const content = blocksOf(reply).flatMap(([content_block, ...deltas], index) => [
      event("content_block_start", { index, content_block }),
      ...deltas.map((delta) => event("content_block_delta", { index, delta })),
      event("content_block_stop", { index }),
    ]);
    return [
      [event("message_start", { message: { id: "msg_1", role: "assistant", usage: { input_tokens } } }), ...content],
      [
        event("message_delta", { delta: { stop_reason: reasons[reply.finish ?? "none"] }, usage: { output_tokens } }),
        event("message_stop", {}),
      ],
    ];
  },
};

const event = (type: string, fields: object) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

/** Each block's start, then its deltas. */
function blocksOf({ thinking, text, calls }: Reply): object[][] {
  const thought = [
    { type: "thinking", thinking: "" },
    { type: "thinking_delta", thinking },
    { type: "signature_delta", signature: "signed" },
  ];
  return [
    ...(thinking ? [thought] : []),
    ...(text ? [[{ type: "text", text: "" }, ...halves(text).map((text) => ({ type: "text_delta", text }))]] : []),
    ...calls.map(({ id, name, input }) => [
      { type: "tool_use", id, name, input: {} },
      ...halves(input).map((partial_json) => ({ type: "input_json_delta", partial_json })),
    ]),
  ];
}
