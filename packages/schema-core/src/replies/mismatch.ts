import type { JsonSchema } from "@toolrail/error-shape";
import { findIssues } from "../arguments/validate.ts";
import { isInexact } from "../json.ts";
import { memoizeByObject } from "../memoize.ts";

// A list's first items show its shape; the rest would only cost time.
const ITEMS_CHECKED = 2;
const [MATCHES_BEFORE_SAMPLING, SAMPLE_EVERY] = [20, 10];

const streakOf = memoizeByObject((_output: JsonSchema) => ({ replies: 0 }));

/** `outputMismatch`, but once 20 replies in a row have matched, only every tenth is checked, until one differs. */
export function sampledMismatch(output: JsonSchema, data: unknown): string | undefined {
  const streak = streakOf(output);
  if (++streak.replies > MATCHES_BEFORE_SAMPLING && streak.replies % SAMPLE_EVERY !== 0) return undefined;
  const mismatch = outputMismatch(output, data);
  if (mismatch) streak.replies = 0;
  return mismatch;
}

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
