import type { Args, HttpTool, Reply } from "@toolrail/schema-core";
import type { TransportResponse } from "../transport/send.ts";
import type { PagingHints } from "./hints.ts";
import type { Page, PageRequest } from "./page.ts";

/** A page that has just been read. `url` and `args` are those that asked for it. */
export type FetchedPage = {
  tool: HttpTool;
  args: Args;
  page: Page | undefined;
  url: URL;
  response: TransportResponse;
  reply: Reply;
};

/**
 * What a strategy finds: the next page, the end of the list, more items that it cannot reach, or undefined if it does
 * not apply.
 */
export type StrategyResult = PageRequest | "end" | "unreachable" | undefined;

export type PagingStrategy = (hints: PagingHints, fetched: FetchedPage) => StrategyResult;
