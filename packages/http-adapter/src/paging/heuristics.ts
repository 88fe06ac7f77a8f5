import { isRecord } from "@toolrail/error-shape";
import { isCursor } from "./cursors.ts";
import { firstCount, type PagingHints, statedTotal } from "./hints.ts";
import { idOf } from "./list.ts";
import { FIELDS, isCursorField, normalize, PARAMETERS, USUAL_CAPS } from "./names.ts";
import type { FetchedPage } from "./page.ts";

/** In an object with one of these fields, `total` is a sum of money. */
const MONEY = /^(?:currency|subtotal|tax|discount|quantity|qty)/;
const ERROR_FIELD = /message|msg|error|detail|reason|status|code|note|warning|information/;

/** Whether a reply indicates, by any known convention, that its list has more items. */
export function indicatesMoreItems(hints: PagingHints): boolean {
  const { items, holder, fields, fieldNames, hasMore } = hints;
  if (!items || hasMore !== undefined) return Boolean(items && hasMore);
  if ((statedTotal(hints, FIELDS.totalCount) ?? 0) > items.length) return items.length > 0;
  // The other signs could be any field of a single record.
  if (idOf(holder) !== undefined || hints.confidence === "doubtful") return false;
  const isInvoice = [holder, items[0]].some((each) => keysOf(each).some((key) => MONEY.test(key)));
  const total = statedTotal(hints, [...FIELDS.total, ...FIELDS.looseTotal]) ?? 0;
  return (
    (items.length > 0 && total > items.length && (!isInvoice || USUAL_CAPS.includes(items.length))) ||
    (firstCount(...fields(FIELDS.totalPages)) ?? 0) > (firstCount(...fields(FIELDS.page)) || 1) ||
    fields(FIELDS.isCut).includes(true) ||
    fields(fieldNames.filter(isCursorField)).some((value) => isCursor(value) || keysOf(value).length > 0)
  );
}

/** Whether a list that says nothing of its end is exactly as long as a page would be. */
export function looksLikeFullPage(hints: PagingHints): boolean {
  const { items, holder, fields, parameters, hasMore } = hints;
  if (!items?.length || hasMore === false || idOf(holder) !== undefined) return false;
  if (statedTotal(hints) !== undefined || fields(FIELDS.totalPages).length > 0) return false;
  const sizes = parameters(PARAMETERS.size);
  const stated = [...sizes.map(({ value, schema }) => value ?? schema.default), ...fields(FIELDS.size)];
  if (stated.some((size) => firstCount(size) === items.length)) return true;
  const positions = parameters([...PARAMETERS.cursor, ...PARAMETERS.aboveId, ...PARAMETERS.belowId]);
  return USUAL_CAPS.includes(items.length) && sizes.length + positions.length > 0;
}

/** Whether a later page is text or a message, where a list was due. An API may leave an empty list out, though. */
export function isNotAPage({ items }: PagingHints, { reply: { data } }: FetchedPage): boolean {
  return !items && (typeof data === "string" || keysOf(data).some((key) => ERROR_FIELD.test(key)));
}

function keysOf(value: unknown): string[] {
  return isRecord(value) ? Object.keys(value).map(normalize) : [];
}
