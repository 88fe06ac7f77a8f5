import type { Outcome, Reply } from "@toolrail/schema-core";
import { withWarning } from "@toolrail/schema-core/calls";
import { advancePage } from "./advance.ts";
import { indicatesMoreItems } from "./heuristics.ts";
import { collectHints } from "./hints.ts";
import type { FetchedPage, Page } from "./page.ts";

/** The statuses with which APIs refuse a page past their last. */
const NO_SUCH_PAGE = [404, 416];
const REFUSED_POSITION = [400, 422];

const NOT_PAGED =
  "This reply is one page of a longer list, but only reads are paged. If this tool changes nothing, ask a person to set its effect to read.";

/** Sends the request for one page. */
export type FetchPage = (page: Page | undefined) => Promise<FetchedPage | Exclude<Outcome, Reply>>;

/** Reads one page, and gives it with its `next_page` if there is more. */
export async function readPage(fetchPage: FetchPage, page: Page | undefined): Promise<Outcome> {
  const { outcome, next } = await fetchAndAdvance(fetchPage, page);
  if (!outcome.ok) return endOfListReply(page, outcome.error.status) ?? outcome;
  if (!next || (next.is_unlikely && (await isEmptyPage(fetchPage, next)))) return outcome;
  return Object.assign(outcome, { next_page: next });
}

/** A write's reply, with a warning if it is the first page of a list: a search that was taken for a write, say. */
export function warnIfPaged(fetched: FetchedPage): Reply {
  const { reply, tool } = fetched;
  const { paging, ...binding } = tool.binding;
  const inferred = paging ? { ...fetched, tool: { ...tool, binding } } : fetched;
  return indicatesMoreItems(collectHints(inferred)) ? withWarning(reply, NOT_PAGED) : reply;
}

async function fetchAndAdvance(
  fetchPage: FetchPage,
  page: Page | undefined,
): Promise<{ outcome: Outcome; next?: Page; isEmpty?: boolean }> {
  const fetched = await fetchPage(page);
  if ("error" in fetched) return { outcome: fetched };
  const advanced = advancePage(fetched);
  return "instead" in advanced
    ? fetchAndAdvance(fetchPage, advanced.instead)
    : { outcome: advanced.reply, ...advanced };
}

/**
 * Fetches the next page ahead to see whether it is empty. A short page is usually the last, but a server may filter a
 * page after cutting it. If the fetch fails, the page is offered to the caller anyway.
 */
async function isEmptyPage(fetchPage: FetchPage, page: Page): Promise<boolean> {
  const ahead = await fetchAndAdvance(fetchPage, page).catch(() => undefined);
  if (ahead?.outcome.ok === false)
    return [...NO_SUCH_PAGE, ...REFUSED_POSITION].includes(ahead.outcome.error.status ?? 0);
  return ahead?.isEmpty === true && (!ahead.next || ahead.next.is_unlikely === true);
}

/**
 * A 404 or 416 for a guessed page is the end of the list. If the API had said that there was more, it stays an error.
 */
function endOfListReply(page: Page | undefined, status = 0): Reply | undefined {
  if (!NO_SUCH_PAGE.includes(status) || !page?.counted?.is_guess) return undefined;
  return { ok: true, status, warnings: ["The API has no such page, so the one before it was the last."] };
}
