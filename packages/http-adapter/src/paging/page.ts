import { isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Args, HttpTool, Reply } from "@toolrail/schema-core";
import type { TransportResponse } from "../transport/send.ts";

/** The names of the paging strategies. */
export type StrategyName = "link" | "url" | "cursor" | "id" | "offset" | "page" | "range";

/** How to ask for a page. It never changes the origin. */
export type PageRequest = {
  /** The whole path, from a link that leads below the tool's own. */
  path?: string;
  /** The whole query, from a link. */
  query?: string;
  /** By argument, with dots for a field inside one. */
  args?: Args;
  /** The Range header. */
  range?: string;
  /**
   * Set if the previous page seemed to be the last. This page is then fetched ahead, and offered only if it has items.
   */
  is_unlikely?: boolean;
  /**
   * For paging by id: the end of the page that the id comes from, and the hash of an item that must not appear again.
   */
  edge?: "first" | "last";
  passed_item?: string;
  /** The arguments to try if `args` return the page that was just read. */
  otherwise?: Args;
  /**
   * For offsets, page numbers and ids: what comes before this page, how long a full one is, whether it may not exist,
   * and the totals that were last stated.
   */
  counted?: {
    items: number;
    pages: number;
    size: number;
    is_guess?: boolean;
    promised?: { items: number; pages: number };
  };
};

/** What `next_page` holds. */
export type Page = PageRequest & {
  by: StrategyName;
  /** How many pages have been read. */
  read: number;
  /** How many of the last ones in a row were empty. */
  empty: number;
  /** The hash of the item that the page before ended with, where the two may overlap. */
  last_item?: string;
  /** Hashes of earlier pages' positions and items, each with the number of its page. */
  seen: Record<string, number>;
};

/** Checks what a caller handed back as `page`. */
export function checkPage(page: unknown, { effect }: HttpTool): Page | undefined {
  if (page === undefined) return undefined;
  if (effect === "read" && isRecord(page) && isRecord(page.seen) && typeof page.read === "number") return page as Page;
  throw new ToolrailError(
    "INVALID_ARGUMENT",
    "page is not a next_page of this tool",
    "Call again from the first page.",
  );
}

/** A page that has just been read. `url` and `args` are those that asked for it. */
export type FetchedPage = {
  tool: HttpTool;
  args: Args;
  page: Page | undefined;
  url: URL;
  response: TransportResponse;
  reply: Reply;
};
