import { hash } from "node:crypto";
import { stringifyJson } from "@toolrail/schema-core";
import { splitQuery } from "../request/query.ts";
import type { PagingHints } from "./hints.ts";
import { idOf } from "./list.ts";
import { isPagingField, normalize } from "./names.ts";
import type { Page, PageRequest } from "./page.ts";

const RECENT_PAGES = 32;

/** A short hash of a page's position. */
export function hashPosition({ query = "", args, range, path }: PageRequest): string {
  const parts = splitQuery(query).map(({ name, value }) => `${name}=${value}`);
  return shortHash(stringifyJson([parts.sort(), args ?? null, ...[range, path].filter(Boolean)]));
}

/** A short hash of what a page holds, without the parts that change each time it is served. */
export function hashContent({ items, confidence }: PagingHints, data: unknown): string {
  if (!items || confidence !== "sure") {
    return shortHash(
      JSON.stringify(data, (key, value) => (isPagingField(normalize(key)) && !isStructure(value) ? 0 : value)),
    );
  }
  const ids = items.map(idOf);
  const areDistinct = ids.length > 1 && !ids.includes(undefined) && new Set(ids).size === ids.length;
  return shortHash(JSON.stringify(areDistinct ? ids : items));
}

/** A short hash of one item. */
export function hashItem(item: unknown): string {
  return shortHash(JSON.stringify(item));
}

/**
 * Keeps the hashes of recent pages and of pages 1, 2, 4, 8 and so on, which is enough to detect a cycle of any length.
 */
export function pruneSeen(seen: Page["seen"], read: number): Page["seen"] {
  const kept = Object.entries(seen).filter(([, number]) => number > read - RECENT_PAGES || Math.log2(number) % 1 === 0);
  return Object.fromEntries(kept);
}

function isStructure(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

function shortHash(text: string): string {
  return hash("sha1", text, "base64url").slice(0, 10);
}
