import assert from "node:assert/strict";
import * as v from "valibot";
import { type Format, halves } from "./types.ts";

const part = v.object({
  text: v.optional(v.string()),
  functionCall: v.optional(v.object({ name: v.string() })),
  functionResponse: v.optional(v.object({ name: v.string(), response: v.unknown() })),
});
const request = v.object({
  contents: v.pipe(v.array(v.object({ role: v.picklist(["user", "model"]), parts: v.array(part) })), v.nonEmpty()),
  tools: v.optional(v.array(v.object({ functionDeclarations: v.array(v.object({ name: v.string() })) })), []),
});

export const gemini: Format = {
  read(body, _, url) {
    const { contents, tools } = v.parse(request, body);
    let open: string[] = [];
    for (const { parts } of contents) {
      const answered = parts.flatMap(({ functionResponse }) => functionResponse?.name ?? []);
      assert.deepEqual(answered, open, "each functionCall needs its functionResponse in the next turn");
      open = parts.flatMap(({ functionCall }) => functionCall?.name ?? []);
    }
    const sent = contents.flatMap(({ role, parts }) => (role === "user" ? parts : []));
    return {
      provider: "gemini",
      model: /models\/([^:]+)/.exec(url)?.[1] ?? "",
      task: sent.flatMap(({ text }) => text ?? []).join("\n"),
      turn: contents.filter(({ role }) => role === "model").length + 1,
      results: sent.flatMap(({ functionResponse }) =>
        functionResponse ? JSON.stringify(functionResponse.response) : [],
      ),
      tools: tools.flatMap(({ functionDeclarations }) => functionDeclarations.map(({ name }) => name)),
    };
  },

  events({ text, calls, finish, usage }) {
    const parts = [
      ...(text ? halves(text).map((text) => ({ text })) : []),
      ...calls.map(({ name, input }) => ({ functionCall: { name, args: JSON.parse(input) } })),
    ];
    const finishReason = { length: "MAX_TOKENS", refused: "SAFETY", none: "STOP" }[finish ?? "none"];
    const usageMetadata = usage && {
      promptTokenCount: usage[0],
      candidatesTokenCount: usage[1],
      totalTokenCount: usage[0] + usage[1],
    };
    return [
      parts.map((part) => event({ candidates: [{ content: { role: "model", parts: [part] } }] })),
      [event({ candidates: [{ finishReason }], usageMetadata })],
    ];
  },
};

const event = (chunk: object) => `data: ${JSON.stringify(chunk)}\n\n`;
