import { isRecord } from "@toolrail/error-shape";
import { fullSize, takesCount } from "./counting.ts";
import { isCursor, requestWithCursor } from "./cursors.ts";
import { hashItem } from "./hashes.ts";
import { type PagingHints, statedTotal } from "./hints.ts";
import { idOf } from "./list.ts";
import { LOWEST_CAP, PARAMETERS } from "./names.ts";
import type { FetchedPage } from "./page.ts";
import { isTime, type Parameter, parameterOf } from "./parameters.ts";
import type { PagingStrategy } from "./strategy.ts";

/** The parameter that takes an id, the end of the page that the id is from, and a parameter to try if that one fails. */
type Choice = { parameter: Parameter; edge: "first" | "last"; fallback?: Parameter };

/** Pages by the id of the first or last item, with `starting_after`, `since_id`, `max_id`, `after` and the like. */
export const byId: PagingStrategy = (hints, fetched) => {
  const { items = [], hasMore } = hints;
  const { page, tool, args } = fetched;
  const read = (page?.counted?.items ?? 0) + items.length;
  if (items.length === 0) return read < (page?.counted?.promised?.items ?? 0) ? "unreachable" : undefined;
  const [moved] = Object.keys(page?.args ?? {});
  const choice: Choice | undefined = moved
    ? { parameter: parameterOf(tool.input, args, moved), edge: page?.edge ?? (isBackwards(moved) ? "first" : "last") }
    : choose(hints, fetched);
  if (!choice) return undefined;

  const { parameter, edge, fallback } = choice;
  const id = positionOf(items.at(edge === "first" ? 0 : -1), parameter);
  if (id === undefined) return page ? "unreachable" : undefined;
  // If the caller started partway through the list, a total does not tell how many items are left.
  const promised = page?.counted?.promised?.items ?? (parameter.value === undefined ? statedTotal(hints) : 0) ?? 0;
  if (hasMore === false) return "end";
  // Some APIs include the item whose id was passed. A page with only that item is the last.
  if (page && items.length === 1 && String(id) === String(parameter.value)) {
    return page.counted?.size === 1 || read < promised ? "unreachable" : "end";
  }
  const request = requestWithCursor(id, parameter);
  if (!isRecord(request)) return request;

  const size = Math.max(page?.counted?.size ?? fullSize(hints, tool), items.length);
  const seemsLast = promised > 0 ? read >= promised : items.length < size;
  const other = fallback && requestWithCursor(id, fallback);
  return {
    ...request,
    ...(isRecord(other) && { otherwise: other.args }),
    ...(items.length > 1 && { passed_item: hashItem(items.at(edge === "first" ? -1 : 0)) }),
    ...(!hasMore && seemsLast && { is_unlikely: true }),
    edge,
    counted: { items: read, pages: 0, size, promised: { items: promised, pages: 0 } },
  };
};

const isBackwards = (name: string) => /before/i.test(name);

function choose(hints: PagingHints, fetched: FetchedPage): Choice | undefined {
  const { items = [], parameters, allParameters } = hints;
  const usable = (names: string[]) =>
    parameters(names).filter((each) => takesId(each, items.at(-1)) && !isOnlyFilter(each, hints, fetched));
  const [positional, above, below] = [
    usable(PARAMETERS.afterId),
    usable(PARAMETERS.aboveId),
    usable(PARAMETERS.belowId),
  ];
  const backwards = usable(PARAMETERS.beforeId).find(({ value }) => value !== undefined);
  const [sorted] = allParameters(PARAMETERS.afterSortKey);
  if (sorted) return { parameter: sorted, edge: "last" };
  if (positional.length + above.length + below.length === 0 && !backwards) return undefined;

  const ids = items.map((item) => String(idOf(item)));
  const order = orderOf(ids);
  const isNumeric = ids.every((id) => /^\d+$/.test(id));
  const given = backwards ?? positional.find(({ value }) => value !== undefined);
  if (given) {
    // The parameter may be a position or a bound on ids. Either way, the list continues from the end of the page that
    // is further from its value.
    const mayBeBound = isNumeric && order && ids.length > 1 && !/^(?:start|ending)/.test(given.name);
    const isLastFurther = mayBeBound ? orderOf([String(given.value), ...ids]) === order : !backwards;
    return { parameter: given, edge: isLastFurther ? "last" : "first" };
  }
  const [after] = positional;
  if (after?.name.startsWith("start")) return { parameter: after, edge: "last" };
  // In a newest-first list, `before` gives the next page if it bounds ids, and `after` does if it is a position. One is
  // tried, with the other as a fallback.
  if (order === "descending" && below[0]) return { parameter: below[0], edge: "last", fallback: after };
  // A bound on ids would skip items in a list that has another order. Ids that are not numbers show no order.
  const isOpaque = !order && !isNumeric;
  const [parameter] = [
    ...positional,
    ...(isOpaque ? below.filter(({ name }) => !isBackwards(name)) : []),
    ...(order === "ascending" || isOpaque ? above : []),
  ];
  return parameter && { parameter, edge: "last" };
}

/** Whether a parameter that could take an id should be left to the caller, since it may be a mere filter. */
function isOnlyFilter({ name, schema }: Parameter, hints: PagingHints, { tool }: FetchedPage): boolean {
  const { items = [], hasMore, parameters, fields } = hints;
  if (/^(?:startingafter|endingbefore|afterid|beforeid)$/.test(name)) return false;
  const { description = "" } = schema;
  const isSaidToTakeId = /\bids?\b/i.test(description);
  if (/^(?:since|until)$/.test(name) && !isSaidToTakeId) return true;
  if (parameters([...PARAMETERS.offset, ...PARAMETERS.page]).some(takesCount)) return true;
  if (hasMore || name.endsWith("id")) return false;
  // A reply with a field of this name would have put the cursor there.
  if (fields([name]).length > 0 || (/cursor|token/i.test(description) && !isSaidToTakeId)) return true;
  const isFull = items.length >= (fullSize(hints, tool) || LOWEST_CAP);
  return !isFull && !isSaidToTakeId && (statedTotal(hints) ?? 0) <= items.length;
}

function takesId(parameter: Parameter, item: unknown): boolean {
  const id = positionOf(item, parameter);
  const takesText = parameter.types.length === 0 || parameter.types.includes("string");
  return id !== undefined && !isTime(parameter) && (takesText || /^\d+$/.test(String(id)));
}

function positionOf(item: unknown, { name }: Parameter): unknown {
  if (!isRecord(item)) return undefined;
  if (PARAMETERS.afterSortKey.includes(name)) return item.sort;
  return [name.endsWith("id") ? undefined : item.cursor, idOf(item)].find(isCursor);
}

function orderOf(ids: string[]): "ascending" | "descending" | undefined {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const steps = ids.slice(1).map((id, index) => compare(id, ids[index] ?? ""));
  if (steps.every((step) => step > 0)) return "ascending";
  return steps.every((step) => step < 0) ? "descending" : undefined;
}
