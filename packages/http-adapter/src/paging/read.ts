import type { Outcome, Reply } from "@toolrail/schema-core";
import { withWarning } from "@toolrail/schema-core/calls";
import { gatherClues } from "./clues.ts";
import type { Page } from "./page.ts";
import { saysListGoesOn } from "./signs.ts";
import type { Reading } from "./step.ts";
import { turnPage } from "./turn.ts";

/** The statuses with which APIs refuse a page past their last. */
const NO_SUCH_PAGE = [404, 416];
const REFUSED_POSITION = [400, 422];

const NOT_PAGED =
  "This reply is one page of a longer list, but only reads are paged. If this tool changes nothing, ask a person to set its effect to read.";

/** Sends the request for one page. */
export type FetchPage = (page: Page | undefined) => Promise<Reading | Exclude<Outcome, Reply>>;

/** Reads one page, and gives it with its `next_page` if there is more. */
export async function readPage(fetchPage: FetchPage, page: Page | undefined): Promise<Outcome> {
  const { outcome, next } = await fetchAndTurn(fetchPage, page);
  if (!outcome.ok) return pastTheEnd(page, outcome.error.status) ?? outcome;
  if (!next || (next.is_unlikely && (await isEmptyPage(fetchPage, next)))) return outcome;
  return { ...outcome, next_page: next };
}

/** A write's reply, with a warning if it is the first page of a list: a search that was taken for a write, say. */
export function warnIfPaged(reading: Reading): Reply {
  const { reply, tool } = reading;
  const inferred = { ...reading, tool: { ...tool, binding: { ...tool.binding, paging: undefined } } };
  return saysListGoesOn(gatherClues(inferred)) ? withWarning(reply, NOT_PAGED) : reply;
}

async function fetchAndTurn(
  fetchPage: FetchPage,
  page: Page | undefined,
): Promise<{ outcome: Outcome; next?: Page; isEmpty?: boolean }> {
  const reading = await fetchPage(page);
  if ("error" in reading) return { outcome: reading };
  const turned = turnPage(reading);
  return "instead" in turned ? fetchAndTurn(fetchPage, turned.instead) : { ...turned, outcome: turned.reply };
}

/**
 * A short page is usually the last, but a server may filter a page after cutting it. Looking ahead tells which, and
 * spares the caller a token that leads nowhere. Where the look fails, the caller gets the token.
 */
async function isEmptyPage(fetchPage: FetchPage, page: Page): Promise<boolean> {
  const ahead = await fetchAndTurn(fetchPage, page).catch(() => undefined);
  if (ahead?.outcome.ok === false)
    return [...NO_SUCH_PAGE, ...REFUSED_POSITION].includes(ahead.outcome.error.status ?? 0);
  return ahead?.isEmpty === true && (!ahead.next || ahead.next.is_unlikely === true);
}

/** Such a refusal is the end, unless the API had said that there was more. */
function pastTheEnd(page: Page | undefined, status = 0): Reply | undefined {
  if (!NO_SUCH_PAGE.includes(status) || !page?.counted?.is_guess) return undefined;
  return { ok: true, status, warnings: ["The API has no such page, so the one before it was the last."] };
}
