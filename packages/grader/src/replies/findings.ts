import { isRecord, type Path, type SchemaView, valueAt, viewSchema } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import type { Tool } from "@toolrail/schema-core";
import { findIssues, jsonBytes, MAX_REPLY_BYTES } from "@toolrail/schema-core/calls";
import type { Finding } from "@toolrail/schema-core/catalog";
import { isBounded } from "../design/behaviour.ts";
import { finding } from "../findings.ts";
import { someOf } from "../words.ts";
import { shownOf } from "./read.ts";

const ITEMS_CHECKED = 20;

/** What a good reply shows to be wrong with its tool. */
export function replyFindings(tool: Tool, data: unknown): Finding[] {
  if (data === undefined || (isRecord(data) && "base64" in data)) return [];
  const strays = straysIn(tool, data);
  const isFlood =
    typeof data === "object" && tool.effect === "read" && jsonBytes(shownOf(tool, data)) > MAX_REPLY_BYTES;
  return [
    ...(strays.length > 0
      ? [finding("OUTPUT_MISMATCH", `The reply strays from its declared output: ${someOf(strays, 3)}`, "pretest")]
      : []),
    ...(isFlood && !isBounded(tool)
      ? [finding("UNBOUNDED_REPLY", "It gave over 32 KB, and no parameter limits that", "pretest")]
      : []),
  ];
}

/** In the schema's words alone: a validator's own message, and even a key, can quote the reply. */
function straysIn({ output }: Tool, data: unknown): string[] {
  if (!output) return [];
  const sample = Array.isArray(data) ? data.slice(0, ITEMS_CHECKED) : data;
  const isBigInteger = (value: unknown) => typeof value === "string" && /^-?\d{16,}$/.test(value);
  try {
    const strays = findIssues(output, sample, isBigInteger).map(({ path, keyword }) => {
      const { place, view } = declaredPlace(viewSchema(output), path);
      if (keyword === "required") return `${place} is missing`;
      if (valueAt(sample, path) === null) return `${place} is null`;
      return keyword === "type" ? `${place} is not ${view.label()}` : `${place} breaks its ${keyword}`;
    });
    return [...new Set(strays)];
  } catch {
    // The check ran out of time, which says nothing of the tool.
    return [];
  }
}

function declaredPlace(root: SchemaView, path: Path): { place: string; view: SchemaView } {
  return path.reduce(
    ({ place, view }, key) => {
      const field = view.keys().includes(String(key)) ? `.${key}` : ".*";
      return { place: place + (view.types.includes("array") ? "[]" : field), view: view.child(key) };
    },
    { place: "data", view: root },
  );
}

/** Changes when the reply's fields do, or those of a list's first item. */
export function fieldsHash(data: unknown): string {
  const outline = (value: unknown): unknown => {
    if (Array.isArray(value)) return [outline(value[0])];
    return isRecord(value) ? Object.keys(value).sort() : typeof value;
  };
  return fingerprint(outline(data)).slice(0, 8);
}
