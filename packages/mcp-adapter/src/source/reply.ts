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
  const read = readData(result.isError && texts.length > 0 ? undefined : result.structuredContent, texts);
  const data = masker.json(read.data);
  if (result.isError) return toolFailed(data, isWrite);

  const others = blocks.filter(({ type }) => type !== "text" || read.hasOtherText);
  const content = others.map((block) => maskedBlock(block, masker));
  return {
    ok: true,
    status: 200,
    ...(data !== undefined && { data, media_type: typeof data === "string" ? "text/plain" : "application/json" }),
    ...(content.length > 0 && { content }),
  };
}

/** `hasOtherText` is set if the text says something that the structured content does not. */
function readData(structured: unknown, texts: string[]): { data: unknown; hasOtherText?: boolean } {
  if (texts.length === 0) return { data: structured };
  const joined = texts.join("\n");
  const json =
    readJson(joined) ?? (texts.length > 1 && texts.every(readJson) ? readJson(`[${texts.join()}]`) : undefined);
  if (structured === undefined) return { data: json ? json.value : joined };
  const rounded: unknown = json ? JSON.parse(json.text) : joined;
  // If both hold the same value, the text is used, because its big integers are still exact.
  if (json && isDeepStrictEqual(structured, rounded)) return { data: json.value };
  // Structured content had to be an object, so servers wrap any other value in one.
  const values = isRecord(structured) ? Object.values(structured) : [structured];
  const isRepeated = values.some((value) => isDeepStrictEqual(value, rounded));
  return { data: structured, hasOtherText: !isRepeated && joined.trim() !== "" };
}

/** The object or array that a text holds, if it holds one. */
function readJson(text: string): { text: string; value: unknown } | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    const value = parseJson(text);
    return passedLimit(value, LIMITS) ? undefined : { text, value };
  } catch {
    return undefined;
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
