import { isRecord } from "@toolrail/error-shape";
import { selectFrom } from "@toolrail/schema-core/calls";
import type { Paging } from "@toolrail/schema-core/http";
import { byOffset, byPage, nextNumber, nextOffset } from "./counting.ts";
import { byCursor, isNoCursor, requestWithCursor } from "./cursors.ts";
import { indicatesMoreItems, looksLikeFullPage } from "./heuristics.ts";
import type { PagingHints } from "./hints.ts";
import { byId } from "./ids.ts";
import { byLink, byUrl, followUrl } from "./links.ts";
import type { FetchedPage, PageRequest, StrategyName } from "./page.ts";
import { parameterOf, takesArgument } from "./parameters.ts";
import { byRange } from "./ranges.ts";
import type { PagingStrategy, StrategyResult } from "./strategy.ts";

/**
 * The next page and the strategy that found it; or the end, more items that cannot be reached, or a full page with no
 * known next page.
 */
export type Next = (PageRequest & { by: StrategyName }) | "end" | "unreachable" | "unsure";

/** In order of reliability: what the API states comes before what is counted. */
const STRATEGIES: [StrategyName, PagingStrategy][] = [
  ["link", byLink],
  ["url", byUrl],
  ["cursor", byCursor],
  ["id", byId],
  ["offset", byOffset],
  ["page", byPage],
  ["range", byRange],
];

export function findNext(hints: PagingHints, fetched: FetchedPage): Next {
  const { paging } = fetched.tool.binding;
  // Once a strategy has worked, only that one is tried. Another would start again from the caller's own arguments.
  const strategies = paging
    ? [declaredStrategy(paging)]
    : STRATEGIES.filter(([name]) => name === (fetched.page?.by ?? name));
  let isUnreachable = hints.hasMore === true;
  for (const [by, strategy] of strategies) {
    const step = strategy(hints, fetched);
    if (isRecord(step)) return { by, ...step };
    if (step === "end") return isUnreachable ? "unreachable" : "end";
    isUnreachable ||= step === "unreachable";
  }
  if (isUnreachable) return "unreachable";
  if (fetched.page || paging) return "end";
  if (indicatesMoreItems(hints)) return "unreachable";
  return looksLikeFullPage(hints) ? "unsure" : "end";
}

function declaredStrategy({ type, param = "", next = "" }: Paging): [StrategyName, PagingStrategy] {
  const strategy = (hints: PagingHints, fetched: FetchedPage): StrategyResult => {
    const { tool, args, reply } = fetched;
    if (type === "link") return byLink({ ...hints, items: hints.items ?? [] }, fetched);
    const argument = tool.binding.parameters.find(({ name }) => name === param)?.argument ?? param;
    const parameter = parameterOf(tool.input, args, param in tool.input.properties ? param : argument);
    if (type !== "url" && !takesArgument(tool, parameter.argument)) {
      throw new Error(`paging.param is ${param}, which this tool does not take`);
    }
    if (type === "offset" || type === "page") {
      if (!hints.items && reply.data !== undefined) throw new Error("paging.items finds no list in the reply");
      return (type === "offset" ? nextOffset : nextNumber)(parameter, hints, fetched);
    }
    const value = selectFrom(reply.data ?? null, next);
    if (isNoCursor(value) || hints.hasMore === false) return "end";
    return type === "url" ? followUrl(String(value), fetched) : requestWithCursor(value, parameter);
  };
  return [type, strategy];
}
