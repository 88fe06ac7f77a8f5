import { isRecord } from "@toolrail/error-shape";
import type { Reply } from "@toolrail/schema-core";
import { withWarning } from "@toolrail/schema-core/calls";
import { type Clues, gatherClues } from "./clues.ts";
import { idOf, itemsOf } from "./list.ts";
import { contentMark, itemMark, positionMark, stillRemembered } from "./marks.ts";
import type { Move, Page } from "./page.ts";
import { parameterOf } from "./parameters.ts";
import { isNotAPage } from "./signs.ts";
import type { Reading } from "./step.ts";
import { findNext } from "./ways.ts";

const MAX_PAGES = 10_000;
const MAX_EMPTY_PAGES = 25;

const ADVICE = "Narrow the call, or ask a person to declare this tool's paging.";
const WARNINGS = {
  stuck: `The API has more, but its next page cannot be reached. ${ADVICE}`,
  unsure: `This list fills a page, so the API may have more, but no way to a next page was found. ${ADVICE}`,
};

/** A page's reply, whether it has no new item, and the page after it. */
type Turned = { reply: Reply; isEmpty?: boolean; next?: Page };

/** What follows from a page that has been read; or the page to fetch instead of it. */
export function turnPage(reading: Reading): Turned | { instead: Page } {
  try {
    return turn(gatherClues(reading), reading);
  } catch (error) {
    return { reply: stop(reading.reply, `The next page could not be worked out: ${(error as Error).message}`) };
  }
}

function turn(clues: Clues, reading: Reading): Turned | { instead: Page } {
  const { page } = reading;
  const { items } = clues;
  const next = findNext(clues, reading);
  if (next === "end" && !page) return { reply: reading.reply };

  const fresh = items && withoutOverlap(items, page);
  const content =
    (items ? items.length > 0 : reading.reply.data !== undefined) && contentMark(clues, reading.reply.data);
  const wentBack = page?.passed_item && items?.some((item) => itemMark(item) === page.passed_item);
  if (page && ((content && content in page.seen) || wentBack)) {
    if (page.otherwise) return { instead: { ...page, args: page.otherwise, otherwise: undefined } };
    const data = items ? replaceItems(reading.reply.data, items, []) : null;
    return {
      reply: stop({ ...reading.reply, data }, "The API sent an earlier page again, which is left out"),
      isEmpty: true,
    };
  }

  const hasOverlap = items && fresh && fresh !== items;
  const reply = hasOverlap ? { ...reading.reply, data: replaceItems(reading.reply.data, items, fresh) } : reading.reply;
  const isEmpty = fresh ? fresh.length === 0 : !content;
  if (next === "end") {
    return {
      reply: isNotAPage(clues, reading) ? stop(reply, "The API's reply for this page holds no list") : reply,
      isEmpty,
    };
  }
  if (typeof next === "string") return { reply: withWarning(reply, WARNINGS[next]) };

  const read = (page?.read ?? 0) + 1;
  const seen = stillRemembered(page?.seen ?? {}, read);
  seen[positionMark(page ?? firstMove(next, reading))] = read;
  if (content) seen[content] = read;
  // Some APIs mark the end with an empty page that points to itself.
  if (positionMark(next) in seen) {
    return { reply: isEmpty ? reply : stop(reply, "The API points to a page that was already read"), isEmpty };
  }
  const empty = isEmpty ? (page?.empty ?? 0) + 1 : 0;
  if (empty >= MAX_EMPTY_PAGES) return { reply: stop(reply, `The API sent ${empty} empty pages in a row`) };
  if (read >= MAX_PAGES) return { reply: stop(reply, `${read} pages have been read`) };
  const mayOverlap = next.by === "offset" || (next.by === "id" && next.edge === "last");
  const last_item = mayOverlap && items && hasDistinctIds(items) ? itemMark(items.at(-1)) : undefined;
  return { reply, isEmpty, next: { ...next, read, empty, seen, ...(last_item && { last_item }) } };
}

/** An inclusive `max_id`, or an offset into a list that the server filters, starts within the page before. */
function withoutOverlap(items: unknown[], page: Page | undefined): unknown[] {
  if (!page?.last_item || !hasDistinctIds(items)) return items;
  const index = items.findIndex((item) => itemMark(item) === page.last_item);
  return index < 0 ? items : items.slice(index + 1);
}

function hasDistinctIds(items: unknown[]): boolean {
  const ids = new Set(items.map(idOf));
  return ids.size > 0 && ids.size === items.length && !ids.has(undefined);
}

/** The caller's own position, in the same terms as `next`. */
function firstMove(next: Move, { url, args, tool }: Reading): Move {
  if (!next.args) return { query: url.search };
  const own = Object.keys(next.args).map((name) => [name, parameterOf(tool.input, args, name).value]);
  return { args: Object.fromEntries(own) };
}

function replaceItems(data: unknown, items: unknown[], kept: unknown[]): unknown {
  if (Array.isArray(data)) return kept;
  // A declared `items` gives a copy, so the list is known by its text.
  const text = JSON.stringify(items);
  const replace = (value: unknown): unknown => {
    if (Array.isArray(value)) return JSON.stringify(value) === text ? kept : value;
    if (!isRecord(value)) return value;
    if (JSON.stringify(itemsOf(value)) === text) return Object.fromEntries(kept.map((item) => [idOf(item), item]));
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, replace(child)]));
  };
  return replace(data);
}

function stop(reply: Reply, why: string): Reply {
  return withWarning(reply, `${why}. Paging stops here, so this list may be incomplete.`);
}
