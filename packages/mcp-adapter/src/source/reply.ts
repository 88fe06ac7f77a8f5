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
  const json = [joined, ...(texts.every(isJson) ? [`[${texts.join()}]`] : [])].find(isJson);
  if (structured === undefined) return { data: json ? parseJson(json) : joined };
  const rounded: unknown = json ? JSON.parse(json) : joined;
  // If both hold the same value, the text is used, because its big integers are still exact.
  if (json && isDeepStrictEqual(structured, rounded)) return { data: parseJson(json) };
  // Structured content had to be an object, so servers wrap any other value in one.
  const values = isRecord(structured) ? Object.values(structured) : [structured];
  const isRepeated = values.some((value) => isDeepStrictEqual(value, rounded));
  return { data: structured, hasOtherText: !isRepeated && joined.trim() !== "" };
}

function isJson(text: string): boolean {
  try {
    return /^\s*[[{]/.test(text) && !passedLimit(JSON.parse(text), LIMITS);
  } catch {
    return false;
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
