import { hash } from "node:crypto";
import { stringifyJson } from "@toolrail/schema-core";
import { splitQuery } from "../request/query.ts";
import type { Clues } from "./clues.ts";
import { idOf } from "./list.ts";
import { isPagingField, normalize } from "./names.ts";
import type { Move, Page } from "./page.ts";

const RECENT_PAGES = 32;

/** A short hash of where a page is. */
export function positionMark({ query = "", args, range }: Move): string {
  const parts = splitQuery(query).map(({ name, value }) => `${name}=${value}`);
  return markOf(stringifyJson([parts.sort(), args ?? null, ...(range ? [range] : [])]));
}

/** A short hash of what a page holds, without the parts that change each time it is served. */
export function contentMark({ items, standing }: Clues, data: unknown): string {
  if (!items || standing !== "sure") {
    return markOf(
      JSON.stringify(data, (key, value) => (isPagingField(normalize(key)) && !isStructure(value) ? 0 : value)),
    );
  }
  const ids = items.map(idOf);
  const areDistinct = ids.length > 1 && !ids.includes(undefined) && new Set(ids).size === ids.length;
  return markOf(JSON.stringify(areDistinct ? ids : items));
}

/** A short hash of one item. */
export function itemMark(item: unknown): string {
  return markOf(JSON.stringify(item));
}

/** The marks of recent pages, and of pages 1, 2, 4, 8 and so on: enough to catch a cycle of any length. */
export function stillRemembered(seen: Page["seen"], read: number): Page["seen"] {
  const kept = Object.entries(seen).filter(([, number]) => number > read - RECENT_PAGES || Math.log2(number) % 1 === 0);
  return Object.fromEntries(kept);
}

function isStructure(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

function markOf(text: string): string {
  return hash("sha1", text, "base64url").slice(0, 10);
}
