import { isRecord } from "@toolrail/error-shape";
import { type Clues, firstCount, statedTotal } from "./clues.ts";
import { isCursor } from "./cursors.ts";
import { idOf } from "./list.ts";
import { FIELDS, isCursorField, normalize, PARAMETERS, USUAL_CAPS } from "./names.ts";
import type { Reading } from "./step.ts";

/** Beside these, `total` is a sum of money. */
const MONEY = /^(?:currency|subtotal|tax|discount|quantity|qty)/;
const COMPLAINT = /message|msg|error|detail|reason|status|code|note|warning|information/;

/** Whether a reply says, in any way that we know, that its list goes on. */
export function saysListGoesOn(clues: Clues): boolean {
  const { items, holder, fields, fieldNames, hasMore } = clues;
  if (!items || hasMore !== undefined) return Boolean(items && hasMore);
  if ((statedTotal(clues, FIELDS.totalCount) ?? 0) > items.length) return items.length > 0;
  // The other signs could be any field of a single record.
  if (idOf(holder) !== undefined || clues.standing === "doubtful") return false;
  const isBill = [holder, items[0]].some((each) => keysOf(each).some((key) => MONEY.test(key)));
  const total = statedTotal(clues, [...FIELDS.total, ...FIELDS.looseTotal]) ?? 0;
  return (
    (items.length > 0 && total > items.length && (!isBill || USUAL_CAPS.includes(items.length))) ||
    (firstCount(...fields(FIELDS.totalPages)) ?? 0) > (firstCount(...fields(FIELDS.page)) || 1) ||
    fields(FIELDS.isCut).includes(true) ||
    fields(fieldNames.filter(isCursorField)).some((value) => isCursor(value) || keysOf(value).length > 0)
  );
}

/** Whether a list that says nothing of its end is exactly as long as a page would be. */
export function looksLikeFullPage(clues: Clues): boolean {
  const { items, holder, fields, parameters, hasMore } = clues;
  if (!items?.length || hasMore === false || idOf(holder) !== undefined) return false;
  if (statedTotal(clues) !== undefined || fields(FIELDS.totalPages).length > 0) return false;
  const sizes = parameters(PARAMETERS.size);
  const stated = [...sizes.map(({ value, schema }) => value ?? schema.default), ...fields(FIELDS.size)];
  if (stated.some((size) => firstCount(size) === items.length)) return true;
  const positions = parameters([...PARAMETERS.cursor, ...PARAMETERS.aboveId, ...PARAMETERS.belowId]);
  return USUAL_CAPS.includes(items.length) && sizes.length + positions.length > 0;
}

/** Whether a later page is text or a message, where a list was due. An API may leave an empty list out, though. */
export function isNotAPage({ items }: Clues, { reply: { data } }: Reading): boolean {
  return !items && (typeof data === "string" || keysOf(data).some((key) => COMPLAINT.test(key)));
}

function keysOf(value: unknown): string[] {
  return isRecord(value) ? Object.keys(value).map(normalize) : [];
}
