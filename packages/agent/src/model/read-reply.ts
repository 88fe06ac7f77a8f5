import type { LanguageModelV3StreamPart } from "@ai-sdk/provider";
import type { Part, Reply } from "./types.ts";
import { usageOf } from "./usage.ts";

const MAX_CHARACTERS = 4_000_000;

// Servers use their own finish reasons, which the providers pass on as "other".
const LENGTH_REASON = /length|max_\w*tokens/i;
const ERROR_REASON = /error|abort|cancel|insufficient|time_?out/i;

/**
 * Reads a stream into `parts`, and throws unless it ends with a complete reply. Anthropic's provider reports no error
 * when a stream stops early, and the partial reply can look complete.
 */
export async function readReply(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  request: unknown,
  parts: Part[],
): Promise<Reply> {
  let characters = 0;
  for await (const chunk of stream) {
    if (chunk.type === "error") throw chunk.error;
    characters += "delta" in chunk ? chunk.delta.length : 0;
    if (characters > MAX_CHARACTERS) throw new Error("the reply did not end");
    if (chunk.type !== "finish") {
      addChunk(parts, chunk);
      continue;
    }
    const usage = usageOf(request, parts, chunk.usage.inputTokens.total, chunk.usage.outputTokens.total);
    const { unified, raw = "" } = chunk.finishReason;
    if (unified === "length" || LENGTH_REASON.test(raw)) return { parts, usage, finish: "length" };
    if (ERROR_REASON.test(raw)) throw new Error(`the server broke the reply off: ${raw}`);
    if (unified === "content-filter") return { parts, usage, finish: "refused" };
    if (!textOf(parts) && !parts.some(({ type }) => type === "call")) throw new Error("the reply was empty");
    return { parts, usage, finish: "complete" };
  }
  throw new Error("the reply was cut off");
}

function addChunk(parts: Part[], chunk: LanguageModelV3StreamPart): void {
  if (chunk.type === "tool-call") {
    const { toolCallId: id, toolName: name, input, providerMetadata: metadata } = chunk;
    parts.push({ type: "call", id, name, input, metadata });
  } else if (chunk.type === "text-start" || chunk.type === "reasoning-start") {
    const type = chunk.type === "text-start" ? "text" : "reasoning";
    parts.push({ type, text: "", metadata: chunk.providerMetadata });
  } else if (chunk.type === "text-delta" || chunk.type === "reasoning-delta" || chunk.type === "reasoning-end") {
    const open = parts.findLast((part) => part.type !== "call");
    if (!open) return;
    // The Responses API gives a part's encrypted reasoning only at its end.
    open.text += "delta" in chunk ? chunk.delta : "";
    open.metadata = chunk.providerMetadata ?? open.metadata;
  }
}

/** Returns a reply's text, without its reasoning and calls. */
export function textOf(parts: Part[]): string {
  return parts
    .map((part) => (part.type === "text" ? part.text : ""))
    .join("")
    .trim();
}
