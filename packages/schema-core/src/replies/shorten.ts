import { isRecord } from "@toolrail/error-shape";
import { jsonBytes } from "../sizes.ts";

const MAX_BYTES = 4096;

type Limits = { characters: number; children: number; depth: number };

/** These limits are tried in turn, and the last makes any value fit. */
const LIMITS: Limits[] = [
  { characters: 3000, children: 50, depth: 8 },
  { characters: 1000, children: 20, depth: 6 },
  { characters: 300, children: 10, depth: 5 },
  { characters: 200, children: 5, depth: 3 },
  { characters: 200, children: 10, depth: 1 },
  { characters: 50, children: 5, depth: 1 },
];

/** Shortens an API's explanation to a few KB. It keeps its shape, so a message that follows a long trace survives. */
export function shorten(value: unknown): unknown {
  let short = value;
  for (const limits of LIMITS) {
    if (jsonBytes(short) <= MAX_BYTES) break;
    short = trim(value, limits);
  }
  return short;
}

function trim(value: unknown, limits: Limits): unknown {
  const { characters, children, depth } = limits;
  if (typeof value === "string") return trimText(value, characters);
  if (typeof value !== "object" || value === null) return value;
  if (depth === 0) return "…";
  const entries = Object.entries(value);
  const kept = entries
    .slice(0, children)
    .map(([key, child]) => [trimText(key, characters), trim(child, { ...limits, depth: depth - 1 })]);
  if (entries.length > children) kept.push(["…", `… ${entries.length - children} more`]);
  return isRecord(value) ? Object.fromEntries(kept) : kept.map(([, child]) => child);
}

function trimText(text: string, characters: number): string {
  return text.length > characters ? `${text.slice(0, characters).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}
