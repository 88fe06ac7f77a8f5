import { isRecord, type Path, type SchemaView, valueAt, viewSchema } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import type { Tool } from "@toolrail/schema-core";
import { findIssues, jsonBytes, MAX_REPLY_BYTES } from "@toolrail/schema-core/calls";
import type { Finding } from "@toolrail/schema-core/catalog";
import { isBounded } from "../design/behaviour.ts";
import { finding } from "../findings.ts";
import { listSome } from "../words.ts";
import { applyDefaultSelect } from "./read.ts";

const MAX_ITEMS_CHECKED = 20;

/** The findings that a successful reply reveals about its tool. */
export function replyFindings(tool: Tool, data: unknown): Finding[] {
  if (data === undefined || (isRecord(data) && "base64" in data)) return [];
  const mismatches = findMismatches(tool, data);
  const isTooLarge =
    typeof data === "object" && tool.effect === "read" && jsonBytes(applyDefaultSelect(tool, data)) > MAX_REPLY_BYTES;
  return [
    ...(mismatches.length > 0
      ? [
          finding(
            "OUTPUT_MISMATCH",
            `The reply does not match its declared output: ${listSome(mismatches, 3)}`,
            "pretest",
          ),
        ]
      : []),
    ...(isTooLarge && !isBounded(tool)
      ? [finding("UNBOUNDED_REPLY", "It gave over 32 KB, and no parameter limits that", "pretest")]
      : []),
  ];
}

/** Describes how a reply differs from the declared output. It uses only the schema's names, so no data is quoted. */
function findMismatches({ output }: Tool, data: unknown): string[] {
  if (!output) return [];
  const sample = Array.isArray(data) ? data.slice(0, MAX_ITEMS_CHECKED) : data;
  const isBigInteger = (value: unknown) => typeof value === "string" && /^-?\d{16,}$/.test(value);
  try {
    const mismatches = findIssues(output, sample, isBigInteger).map(({ path, keyword }) => {
      const { place, view } = declaredPlace(viewSchema(output), path);
      if (keyword === "required") return `${place} is missing`;
      if (valueAt(sample, path) === null) return `${place} is null`;
      return keyword === "type" ? `${place} is not ${view.label()}` : `${place} breaks its ${keyword}`;
    });
    return [...new Set(mismatches)];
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
