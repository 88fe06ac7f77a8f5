import { isRecord } from "@toolrail/error-shape";
import type { Reply } from "@toolrail/schema-core";
import { withWarning } from "@toolrail/schema-core/calls";
import { type Clues, gatherClues } from "./clues.ts";
import { contentMark, positionMark, stillRemembered } from "./marks.ts";
import type { Move, Page } from "./page.ts";
import type { Reading } from "./step.ts";
import { findNext } from "./ways.ts";

const MOST_PAGES = 10_000;
const MOST_EMPTY_PAGES = 25;

const OUT_OF_REACH =
  "The API has more, but its next page cannot be reached. Narrow the call, or ask a person to declare this tool's paging.";

/** The reply with its `next_page`, if there is one; or the page to fetch instead of this one. */
export function turnPage(reading: Reading): Reply | { instead: Page } {
  try {
    return turn(gatherClues(reading), reading);
  } catch (error) {
    return stop(reading.reply, `The next page could not be worked out: ${(error as Error).message}`);
  }
}

/** Some APIs answer 404 past their last page. That is the end, unless the API had said that there was more. */
export function pastTheEnd(page: Page | undefined, status: number): Reply | undefined {
  if (status !== 404 || !page?.counted?.is_guess) return undefined;
  return { ok: true, status, warnings: ["The API has no such page, so the one before it was the last."] };
}

function turn(clues: Clues, reading: Reading): Reply | { instead: Page } {
  const { page, reply } = reading;
  const next = findNext(clues, reading);
  if (next === "end" && !page) return reply;

  const isEmpty = clues.items ? clues.items.length === 0 : reply.data === undefined;
  const content = isEmpty ? undefined : contentMark(clues, reply.data);
  if (page && content && content in page.seen) {
    if (page.otherwise) return { instead: { ...page, args: page.otherwise, otherwise: undefined } };
    const data = withoutItems(reply.data, clues.items);
    return stop({ ...reply, data }, "The API sent an earlier page again, which is left out");
  }
  if (next === "end") return reply;
  if (next === "stuck") return withWarning(reply, OUT_OF_REACH);

  const read = (page?.read ?? 0) + 1;
  const seen = stillRemembered(page?.seen ?? {}, read);
  seen[positionMark(page ?? firstMove(next, reading))] = read;
  if (content) seen[content] = read;
  // Some APIs mark the end with an empty page that points to itself.
  if (positionMark(next) in seen)
    return isEmpty ? reply : stop(reply, "The API points to a page that was already read");
  const empty = isEmpty ? (page?.empty ?? 0) + 1 : 0;
  if (empty >= MOST_EMPTY_PAGES) return stop(reply, `The API sent ${empty} empty pages in a row`);
  if (read >= MOST_PAGES) return stop(reply, `${read} pages have been read`);
  return { ...reply, next_page: { ...next, read, empty, seen } satisfies Page };
}

/** The caller's own position, in the same terms as `next`. */
function firstMove(next: Move, { url, args }: Reading): Move {
  if (!next.args) return { query: url.search };
  return { args: Object.fromEntries(Object.keys(next.args).map((name) => [name, args[name]])) };
}

function withoutItems(data: unknown, items: unknown[] | undefined): unknown {
  if (!items) return null;
  if (Array.isArray(data)) return [];
  const repeated = JSON.stringify(items);
  const emptied = (value: unknown): unknown => {
    if (Array.isArray(value)) return JSON.stringify(value) === repeated ? [] : value;
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, emptied(child)]));
  };
  return emptied(data);
}

function stop(reply: Reply, why: string): Reply {
  return withWarning(reply, `${why}. Paging stops here, so this list may be incomplete.`);
}
