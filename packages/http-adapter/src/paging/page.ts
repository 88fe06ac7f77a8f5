import { isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Args, HttpTool } from "@toolrail/schema-core";

/** The ways in which an API pages. */
export type Way = "link" | "url" | "cursor" | "id" | "offset" | "page";

/** How to ask for a page. It can change the query or the arguments, and never the origin or the path. */
export type Move = {
  /** The whole query, from a link. */
  query?: string;
  args?: Args;
  /** The arguments to try if `args` bring the page that was just read. */
  otherwise?: Args;
  /**
   * For offsets and page numbers: what comes before this page, how long a full one is, whether it may not exist,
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
export type Page = Move & {
  by: Way;
  /** How many pages have been read. */
  read: number;
  /** How many of the last ones in a row were empty. */
  empty: number;
  /** Hashes of earlier pages' positions and items, each with the number of its page. */
  seen: Record<string, number>;
};

/** Checks what a caller handed back as `page`. */
export function readPage(page: unknown, { effect }: HttpTool): Page | undefined {
  if (page === undefined) return undefined;
  if (effect === "read" && isRecord(page) && isRecord(page.seen) && typeof page.read === "number") return page as Page;
  throw new ToolrailError(
    "INVALID_ARGUMENT",
    "page is not a next_page of this tool",
    "Call again from the first page.",
  );
}
