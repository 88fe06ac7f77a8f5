// Pages a list that is not a connection, by its offset or its page number.
import { createHash } from "node:crypto";
import { valueAt } from "@toolrail/error-shape";
import type { Args, Reply } from "@toolrail/schema-core";
import { withWarning } from "@toolrail/schema-core/calls";
import type { ListPaging } from "../binding.ts";
import { setAt } from "../undo/set-at.ts";

/** The next offset or page number, and the hash of the page before it. `is_guess` marks a page that may be the first. */
type Position = { at: number; previous: string; is_guess?: boolean };

/** A call's arguments, moved to `page` if it continues an earlier call. */
export function withListPage({ argument }: ListPaging, args: Args, page: unknown): Args {
  if (page === undefined) return args;
  const paged = structuredClone(args);
  setAt(paged, argument, (page as Position).at);
  return paged;
}

/** Offers a next page until one is empty, because a server may cap the size of its pages without saying so. */
export function withNextListPage(paging: ListPaging, args: Args, page: unknown, reply: Reply): Reply {
  const items = valueAt(reply.data, paging.path);
  if (!Array.isArray(items) || items.length === 0) return reply;
  const position = page as Position | undefined;
  const previous = createHash("sha256").update(JSON.stringify(items)).digest("base64url");
  if (previous === position?.previous) {
    const holder = { data: structuredClone(reply.data) };
    setAt(holder, ["data", ...paging.path], []);
    const emptied = { ...reply, ...holder };
    if (position.is_guess) return { ...emptied, next_page: { at: 2, previous } };
    return withWarning(
      emptied,
      "The API repeated a page, so the list may be incomplete. If its items can be alike, select an id.",
    );
  }
  const given = position?.at ?? valueAt(args, paging.argument) ?? paging.start;
  const at = Number(given ?? 0) + (paging.unit === "item" ? items.length : 1);
  // Pages may count from 0 or from 1.
  const is_guess = paging.unit === "page" && given === undefined;
  return { ...reply, next_page: { at, previous, is_guess } };
}
