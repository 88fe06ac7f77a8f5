// The validator checks `uniqueItems` by comparing every pair of items, and has no way to replace a keyword. So the long
// lists that repeat an item are found beforehand, and the keyword is rewritten to refuse just those.

import type { OutputUnit } from "@cfworker/json-schema";
import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import { mapSubschemas } from "../subschemas.ts";

const MIN_LONG_LIST = 64;
/** No list meets this, and no real schema has it. */
const REFUSE = { maxItems: -1 };

/** `root`, or an equivalent that checks the long lists in `value` without comparing their items. */
export function withFastUniqueItems(root: JsonSchema, value: unknown): JsonSchema {
  const lists = findLongLists(value);
  if (lists.length === 0) return root;
  // The validator writes out an `enum` in the error that it makes for each list that is not in it.
  const repeating = Object.assign(lists.filter(repeatsItem), { toJSON: () => "" });
  const rule = when({ minItems: MIN_LONG_LIST }, when({ enum: repeating }, REFUSE, {}), { uniqueItems: true });
  const rewrite = (original: JsonSchema): JsonSchema => {
    const { uniqueItems, ...schema } = mapSubschemas(original, rewrite);
    return uniqueItems ? { ...schema, allOf: [...(schema.allOf ?? []), rule] } : schema;
  };
  return rewrite(root);
}

/** Gives an error of the rewritten keyword its own name again. */
export const asUniqueItems = (error: OutputUnit): OutputUnit =>
  error.keyword === "maxItems" && error.error.includes(`> ${REFUSE.maxItems}`)
    ? { ...error, keyword: "uniqueItems" }
    : error;

const when = (test: JsonSchema, then: JsonSchema, otherwise: JsonSchema) => ({ if: test, then, else: otherwise });

function findLongLists(value: unknown, found: unknown[][] = []): unknown[][] {
  if (typeof value !== "object" || value === null) return found;
  if (Array.isArray(value) && value.length >= MIN_LONG_LIST) found.push(value);
  for (const child of Object.values(value)) findLongLists(child, found);
  return found;
}

const repeatsItem = (list: unknown[]) => new Set(list.map(canonicalText)).size < list.length;

/** The same text for equal values, whatever the order of their keys. */
function canonicalText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalText)}]`;
  if (!isRecord(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonicalText(value[key])}`)}}`;
}
