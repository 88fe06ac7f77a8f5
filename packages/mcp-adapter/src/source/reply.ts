import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@toolrail/error-shape";
import { type ContentBlock, type Masker, type Outcome, parseJson } from "@toolrail/schema-core";
import { passedLimit } from "@toolrail/schema-core/calls";
import { toolFailed } from "./errors.ts";

const LIMITS = { depth: 200 };

/** A tool's result: its structured content or its text as `data`, and every other block as `content`. */
export function toOutcome(result: Record<string, unknown>, isWrite: boolean, masker: Masker): Outcome {
  const blocks = [result.content]
    .flat()
    .filter((block): block is ContentBlock => isRecord(block) && typeof block.type === "string");
  const texts = blocks.filter(({ type }) => type === "text").map(({ text }) => String(text ?? ""));
  const text = texts.length > 0 ? texts.join("\n") : undefined;
  const data = masker.json(dataOf(result.isError && text ? undefined : result.structuredContent, text));
  if (result.isError) return toolFailed(data, isWrite);

  const content = blocks.filter(({ type }) => type !== "text").map((block) => maskedBlock(block, masker));
  return {
    ok: true,
    status: 200,
    ...(data !== undefined && { data, media_type: typeof data === "string" ? "text/plain" : "application/json" }),
    ...(content.length > 0 && { content }),
  };
}

function dataOf(structured: unknown, text: string | undefined): unknown {
  if (text === undefined || !/^\s*[[{]/.test(text)) return structured ?? text;
  try {
    const rounded: unknown = JSON.parse(text);
    if (passedLimit(rounded, LIMITS)) return structured ?? text;
    // If both hold the same value, the text is used, because its big integers are still exact.
    return structured === undefined || isDeepStrictEqual(structured, rounded) ? parseJson(text) : structured;
  } catch {
    return structured ?? text;
  }
}

/** Base64 is masked as the bytes that it stands for. */
function maskedBlock({ data, resource, ...rest }: ContentBlock, masker: Masker): ContentBlock {
  const bytes = (encoded: unknown) => masker.bytes(Buffer.from(String(encoded), "base64")).toString("base64");
  const { blob, ...described } = isRecord(resource) ? resource : ({} as Record<string, unknown>);
  return {
    ...(masker.json(rest) as ContentBlock),
    ...(data !== undefined && { data: bytes(data) }),
    ...(resource !== undefined && {
      resource: { ...(masker.json(described) as object), ...(blob !== undefined && { blob: bytes(blob) }) },
    }),
  };
}
