import { hash } from "node:crypto";
import { isRecord } from "@toolrail/error-shape";
import { type Reply, stringifyJson } from "@toolrail/schema-core";
import { splitQuery } from "../request/query.ts";
import { type Clues, gatherClues } from "./clues.ts";
import type { Move, Page } from "./page.ts";
import type { Reading } from "./step.ts";
import { findNext } from "./ways.ts";

const RECENT_PAGES = 32;
const MOST_EMPTY_PAGES = 25;

const INCOMPLETE = "so this list may be incomplete";
const WARNINGS = {
  stuck:
    "The API has more, but the way to its next page is not one that can be followed. Narrow the call, or ask a person to declare paging for this tool.",
  repeated: `The API sent an earlier page again, which is left out. Paging stops here, ${INCOMPLETE}.`,
  circular: `The API points back to a page that was already read. Paging stops here, ${INCOMPLETE}.`,
  empty: `The API sent ${MOST_EMPTY_PAGES} empty pages in a row. Paging stops here, ${INCOMPLETE}.`,
};

/** The reply with its `next_page`, if there is one; or the page to fetch instead of this one. */
export function turnPage(reading: Reading): Reply | { instead: Page } {
  const { tool, args, sent, reply } = reading;
  try {
    return turn(gatherClues(tool, args, reply.data, sent.headers), reading);
  } catch (error) {
    return warn(reply, `The next page could not be worked out, ${INCOMPLETE}: ${(error as Error).message}.`);
  }
}

function turn(clues: Clues, reading: Reading): Reply | { instead: Page } {
  const { page, reply } = reading;
  const next = findNext(clues, reading);
  if (next === "end" && !page) return reply;

  const isEmpty = clues.items ? clues.items.length === 0 : reply.data === undefined;
  const content = isEmpty ? undefined : markOf(JSON.stringify(clues.items ?? reply.data));
  if (page && content && content in page.seen) {
    if (page.otherwise) return { instead: { ...page, args: page.otherwise, otherwise: undefined } };
    return warn({ ...reply, data: withoutItems(reply.data, clues.items) }, WARNINGS.repeated);
  }
  if (next === "end") return reply;
  if (next === "stuck") return warn(reply, WARNINGS.stuck);

  const read = (page?.read ?? 0) + 1;
  const seen = {
    ...stillRemembered(page, read),
    [positionOf(currentMove(next, reading))]: read,
    ...(content && { [content]: read }),
  };
  // Some APIs mark the end with an empty page that points to itself.
  if (positionOf(next) in seen) return isEmpty ? reply : warn(reply, WARNINGS.circular);
  const empty = isEmpty ? (page?.empty ?? 0) + 1 : 0;
  if (empty >= MOST_EMPTY_PAGES) return warn(reply, WARNINGS.empty);
  return { ...reply, next_page: { ...next, read, empty, seen } satisfies Page };
}

/** The recent pages, and pages 1, 2, 4, 8 and so on: enough to catch a cycle of any length in little space. */
function stillRemembered(page: Page | undefined, read: number): Page["seen"] {
  const entries = Object.entries(page?.seen ?? {});
  return Object.fromEntries(
    entries.filter(([, number]) => number > read - RECENT_PAGES || Math.log2(number) % 1 === 0),
  );
}

/** The move that led to the page in hand, in the same terms as `next`. */
function currentMove(next: Move, { page, url, args }: Reading): Move {
  if (page) return page;
  if (!next.args) return { query: url.search };
  return { args: Object.fromEntries(Object.keys(next.args).map((name) => [name, args[name]])) };
}

function positionOf({ query, args }: Move): string {
  const parts = splitQuery(query ?? "").map(({ name, value }) => `${name}=${value}`);
  return markOf(stringifyJson([parts.sort(), args ?? null]));
}

function markOf(text: string): string {
  return hash("sha1", text, "base64url").slice(0, 10);
}

function withoutItems(data: unknown, items: unknown[] | undefined): unknown {
  if (!items) return null;
  if (Array.isArray(data)) return [];
  const emptied = (value: unknown): unknown => {
    if (Array.isArray(value)) return JSON.stringify(value) === JSON.stringify(items) ? [] : value;
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, emptied(child)]));
  };
  return emptied(data);
}

function warn(reply: Reply, warning: string): Reply {
  return { ...reply, warnings: [...(reply.warnings ?? []), warning] };
}
