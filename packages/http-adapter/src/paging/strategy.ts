import type { PagingHints } from "./hints.ts";
import type { FetchedPage, PageRequest } from "./page.ts";

/**
 * What a strategy finds: the next page, the end of the list, more items that it cannot reach, or undefined if it does
 * not apply.
 */
export type StrategyResult = PageRequest | "end" | "unreachable" | undefined;

export type PagingStrategy = (hints: PagingHints, fetched: FetchedPage) => StrategyResult;
