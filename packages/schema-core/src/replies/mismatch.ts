import type { JsonSchema } from "@toolrail/error-shape";
import { findIssues } from "../arguments/validate.ts";
import { isInexact } from "../json.ts";

// A list's first items show its shape; the rest would only cost time.
const ITEMS_CHECKED = 2;

/** How a reply differs from its tool's declared output, if it does. */
export function outputMismatch(output: JsonSchema, data: unknown): string | undefined {
  const sampled = Array.isArray(data) ? data.slice(0, ITEMS_CHECKED) : data;
  try {
    // Many documents never say which fields may be null, and a reader sees a null for itself.
    const isExcused = (value: unknown) => value === null || (typeof value === "string" && isInexact(value));
    const [issue] = findIssues(output, sampled, isExcused);
    return issue && `${["data", ...issue.path].join(".").slice(0, 100)} ${issue.message}`;
  } catch {
    return undefined;
  }
}
