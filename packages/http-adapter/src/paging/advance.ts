import { isRecord } from "@toolrail/error-shape";
import type { Reply } from "@toolrail/schema-core";
import { withWarning } from "@toolrail/schema-core/calls";
import { hashContent, hashItem, hashPosition, pruneSeen } from "./hashes.ts";
import { isNotAPage } from "./heuristics.ts";
import { collectHints, type PagingHints } from "./hints.ts";
import { idOf, itemsOf } from "./list.ts";
import type { FetchedPage, Page, PageRequest } from "./page.ts";
import { parameterOf } from "./parameters.ts";
import { findNext } from "./strategies.ts";

const MAX_PAGES = 10_000;
const MAX_EMPTY_PAGES = 25;

const ADVICE = "Narrow the call, or ask a person to declare this tool's paging.";
const WARNINGS = {
  unreachable: `The API has more, but its next page cannot be reached. ${ADVICE}`,
  unsure: `This list fills a page, so the API may have more, but no way to a next page was found. ${ADVICE}`,
};

/** A page's reply, whether it has no new item, and the page after it. */
type Advanced = { reply: Reply; isEmpty?: boolean; next?: Page };

/** Works out the next page from one that was just read, or returns another page to fetch in its place. */
export function advancePage(fetched: FetchedPage): Advanced | { instead: Page } {
  try {
    return advance(collectHints(fetched), fetched);
  } catch (error) {
    return { reply: stop(fetched.reply, `The next page could not be worked out: ${(error as Error).message}`) };
  }
}

function advance(hints: PagingHints, fetched: FetchedPage): Advanced | { instead: Page } {
  const { page } = fetched;
  const { items } = hints;
  const next = findNext(hints, fetched);
  if (next === "end" && !page) return { reply: fetched.reply };

  const fresh = items && withoutOverlap(items, page);
  const content =
    (items ? items.length > 0 : fetched.reply.data !== undefined) && hashContent(hints, fetched.reply.data);
  const wentBack = page?.passed_item && items?.some((item) => hashItem(item) === page.passed_item);
  if (page && ((content && content in page.seen) || wentBack)) {
    if (page.otherwise) return { instead: { ...page, args: page.otherwise, otherwise: undefined } };
    const data = items ? replaceItems(fetched.reply.data, items, []) : null;
    return {
      reply: stop({ ...fetched.reply, data }, "The API sent an earlier page again, which is left out"),
      isEmpty: true,
    };
  }

  const hasOverlap = items && fresh && fresh !== items;
  const reply = hasOverlap ? { ...fetched.reply, data: replaceItems(fetched.reply.data, items, fresh) } : fetched.reply;
  const isEmpty = fresh ? fresh.length === 0 : !content;
  if (next === "end") {
    return {
      reply: isNotAPage(hints, fetched) ? stop(reply, "The API's reply for this page holds no list") : reply,
      isEmpty,
    };
  }
  if (typeof next === "string") return { reply: withWarning(reply, WARNINGS[next]) };

  const read = (page?.read ?? 0) + 1;
  const seen = pruneSeen(page?.seen ?? {}, read);
  seen[hashPosition(page ?? firstPageRequest(next, fetched))] = read;
  if (content) seen[content] = read;
  // Some APIs mark the end with an empty page that points to itself.
  if (hashPosition(next) in seen) {
    return { reply: isEmpty ? reply : stop(reply, "The API points to a page that was already read"), isEmpty };
  }
  const empty = isEmpty ? (page?.empty ?? 0) + 1 : 0;
  if (empty >= MAX_EMPTY_PAGES) return { reply: stop(reply, `The API sent ${empty} empty pages in a row`) };
  if (read >= MAX_PAGES) return { reply: stop(reply, `${read} pages have been read`) };
  const mayOverlap = next.by === "offset" || (next.by === "id" && next.edge === "last");
  const last_item = mayOverlap && items && hasDistinctIds(items) ? hashItem(items.at(-1)) : undefined;
  return { reply, isEmpty, next: { read, empty, seen, ...next, ...(last_item && { last_item }) } };
}

/** An inclusive `max_id`, or an offset into a list that the server filters, starts within the page before. */
function withoutOverlap(items: unknown[], page: Page | undefined): unknown[] {
  if (!page?.last_item || !hasDistinctIds(items)) return items;
  const index = items.findIndex((item) => hashItem(item) === page.last_item);
  return index < 0 ? items : items.slice(index + 1);
}

function hasDistinctIds(items: unknown[]): boolean {
  const ids = new Set(items.map(idOf));
  return ids.size > 0 && ids.size === items.length && !ids.has(undefined);
}

/** Returns the position of the caller's first request, in the same form as `next`. */
function firstPageRequest(next: PageRequest, { url, args, tool }: FetchedPage): PageRequest {
  if (!next.args) return { query: url.search };
  const own = Object.keys(next.args).map((name) => [name, parameterOf(tool.input, args, name).value]);
  return { args: Object.fromEntries(own) };
}

function replaceItems(data: unknown, items: unknown[], kept: unknown[]): unknown {
  if (Array.isArray(data)) return kept;
  // A declared `items` expression returns a copy, so the list is found by comparing JSON text.
  const text = JSON.stringify(items);
  const replace = (value: unknown): unknown => {
    if (Array.isArray(value)) return JSON.stringify(value) === text ? kept : value;
    if (!isRecord(value)) return value;
    if (JSON.stringify(itemsOf(value)) === text) return Object.fromEntries(kept.map((item) => [idOf(item), item]));
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, replace(child)]));
  };
  return replace(data);
}

function stop(reply: Reply, reason: string): Reply {
  return withWarning(reply, `${reason}. Paging stops here, so this list may be incomplete.`);
}
