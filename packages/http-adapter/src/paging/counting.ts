import type { HttpTool } from "@toolrail/schema-core";
import { firstCount, type PagingHints, statedTotal } from "./hints.ts";
import { FIELDS, LOWEST_CAP, PARAMETERS, USUAL_CAPS } from "./names.ts";
import type { FetchedPage, PageRequest } from "./page.ts";
import type { Parameter } from "./parameters.ts";
import type { PagingStrategy, StrategyResult } from "./strategy.ts";

type Counted = NonNullable<PageRequest["counted"]>;

const FIRST_NUMBER =
  /\b([01])-(?:based|indexed)|\b(?:start(?:s|ing)? (?:at|from|with)|defaults? to|default(?: is|:)) `?([01])\b/i;

/** Matches the description of a time offset, which has nothing to do with paging. */
const SHIFTS_TIME = /\b(?:utc|gmt|time ?zone) offset|\boffset (?:from (?:utc|gmt)|in (?:seconds|minutes|hours|days))/i;

export const byOffset: PagingStrategy = (hints, fetched) => {
  const sizes = hints.parameters(PARAMETERS.size).map(({ name }) => name);
  // In a tool that also takes `max`, `first` is an offset. Otherwise it is a page size.
  const loose = [...(sizes.length > 0 ? PARAMETERS.looseOffset : []), ...(sizes.includes("max") ? ["first"] : [])];
  const [parameter] = [
    ...hints
      .parameters(PARAMETERS.offset)
      .filter((each) => takesCount(each) && !SHIFTS_TIME.test(each.schema.description ?? "")),
    ...hints.parameters(loose).filter(isSmallNumber),
  ];
  // If a tool takes both an offset and a page number, advance the one that the caller used, or else the one in the
  // reply.
  const isReplyNumbered = hints.fields(FIELDS.page).length > 0 && hints.fields(FIELDS.offset).length === 0;
  const usesPages = hints
    .parameters(PARAMETERS.page)
    .some(
      (page) => page.value !== undefined || (isReplyNumbered && parameter?.value === undefined && takesCount(page)),
    );
  return parameter && !usesPages ? nextOffset(parameter, hints, fetched) : undefined;
};

export const byPage: PagingStrategy = (hints, fetched) => {
  const isNumbered = hints.fields([...FIELDS.totalPages, ...FIELDS.page]).length > 0;
  const parameter = hints.parameters([...PARAMETERS.page, ...(isNumbered ? ["p"] : [])]).find(takesCount);
  return parameter && nextNumber(parameter, hints, fetched);
};

/** Moves an offset past this page's items. */
export function nextOffset(parameter: Parameter, hints: PagingHints, { page, tool }: FetchedPage): StrategyResult {
  if (!hints.items) return undefined;
  // Moving by the length of the wrong list would skip items.
  if (hints.confidence === "ambiguous") throw new Error("the reply has several lists, and paging.items names none");
  const first = firstPosition(parameter) ?? (parameter.name === "startindex" ? 1 : 0);
  const offset =
    firstCount(parameter.value, ...hints.fields(FIELDS.offset), hints.range?.first) ?? firstPosition(parameter) ?? 0;
  const before = page?.counted ?? { items: Math.max(0, offset - first), pages: 0, size: fullSize(hints, tool) };
  // An empty page before the end means that the server filtered out all of its items.
  const length = hints.items.length || before.size;
  const request = advanceCounts(before, hints, { length });
  if (!request) return "end";
  return length > 0 ? { args: numbered(parameter, offset + length), ...request } : "unreachable";
}

/** Moves a page number on by one. */
export function nextNumber(parameter: Parameter, hints: PagingHints, { page, tool }: FetchedPage): StrategyResult {
  if (!hints.items) return undefined;
  const first = firstPosition(parameter);
  const given = firstCount(parameter.value);
  const number = given ?? firstCount(...hints.fields(FIELDS.page)) ?? first ?? 0;
  // If the first page number is unknown, 1 is assumed. That may undercount, which can cost a request but loses no data.
  const pages = Math.max(0, number - (first ?? 1));
  const before = page?.counted ?? { items: pages * hints.items.length, pages, size: fullSize(hints, tool) };
  const totalPages = firstCount(...hints.fields(FIELDS.totalPages));
  const request = advanceCounts(before, hints, { length: hints.items.length, totalPages });
  if (!request) return "end";
  // Guessing that pages start at 1 would skip one where they start at 0. So 1 is tried, and 2 if that is a repeat.
  const otherwise = given === undefined && number === 0 ? { otherwise: numbered(parameter, 2) } : {};
  return { args: numbered(parameter, number + 1), ...otherwise, ...request };
}

/**
 * Returns the counts after this page, or undefined if it is the last. Without evidence, it assumes more until an empty
 * page arrives.
 */
function advanceCounts(
  before: Counted,
  hints: PagingHints,
  step: { length: number; totalPages?: number },
): PageRequest | undefined {
  const { totalPages } = step;
  const length = hints.items?.length ?? 0;
  const after = { items: before.items + step.length, pages: before.pages + 1, size: Math.max(before.size, length) };
  const total = statedTotal(hints);
  // Some APIs state a total on their first page alone.
  const promised = { items: total ?? before.promised?.items ?? 0, pages: totalPages ?? before.promised?.pages ?? 0 };
  const verdicts = [
    hints.hasMore,
    totalPages ? after.pages < totalPages : undefined,
    // A "total" below what has been read counts something else.
    total !== undefined && total >= after.items ? after.items < total : undefined,
    after.items < promised.items || after.pages < promised.pages || undefined,
  ];
  const statedMore = verdicts.find((verdict) => verdict !== undefined);
  const counted = { ...after, is_guess: statedMore === undefined, promised };
  if (length === 0) {
    // Where a server filters its pages, the items read never reach the total, so the pages are counted.
    const isPromised = after.pages < promised.pages || after.pages * after.size < promised.items;
    const canCount = before.items > 0 || (before.pages === 0 && after.size > 0) || before.promised !== undefined;
    return statedMore && (hints.hasMore || (isPromised && canCount)) ? { counted } : undefined;
  }
  // A total that equals a full first page may count only that page.
  const mayCountPage =
    hints.hasMore === undefined && !totalPages && after.items === length && USUAL_CAPS.includes(length);
  if (statedMore === false && !mayCountPage) return undefined;
  const seemsLast = statedMore === undefined ? length < before.size : !statedMore;
  return { counted, ...(seemsLast && { is_unlikely: true }) };
}

/**
 * Returns the known size of a full page, judged from the first page, or 0 if it is unknown. The requested size is no
 * evidence, even if the reply repeats it, because the server may cap it. A server does return at least its own default
 * size.
 */
export function fullSize({ items = [], fields, parameters }: PagingHints, { defaults = {} }: HttpTool): number {
  const [size] = parameters(PARAMETERS.size);
  const asked = firstCount(size?.value);
  const stated = fields(FIELDS.size).filter((each) => firstCount(each) !== asked);
  // A schema file's default is its author's choice, and may be above the server's cap.
  const maxSize = size && Object.hasOwn(defaults, size.argument) ? LOWEST_CAP : Number.POSITIVE_INFINITY;
  const usual = Math.min(firstCount(size?.schema.default) ?? 0, maxSize);
  const expected = Math.min(firstCount(...stated) ?? usual, asked ?? Number.POSITIVE_INFINITY);
  return USUAL_CAPS.includes(items.length) ? Math.min(items.length, expected) : expected;
}

function firstPosition({ schema }: Parameter): number | undefined {
  // A minimum of 0 is often put on pages that start at 1, so it settles nothing.
  const described = FIRST_NUMBER.exec(schema.description ?? "")?.slice(1) ?? [];
  const first = firstCount(schema.default, schema.minimum === 1 ? 1 : undefined, ...described);
  return first !== undefined && first <= 1 ? first : undefined;
}

function isSmallNumber({ types, value }: Parameter): boolean {
  const isNumber = types.includes("integer") || types.includes("number") || typeof value === "number";
  return isNumber && Number(value ?? 0) < 1e9;
}

/** Whether a parameter can take an offset or a page number. */
export function takesCount({ types, value }: Parameter): boolean {
  const isNumeric = types.length === 0 || types.some((type) => ["integer", "number", "string"].includes(type));
  return isNumeric && (value === undefined || firstCount(value) !== undefined);
}

function numbered({ argument, types }: Parameter, number: number): Record<string, unknown> {
  return { [argument]: types.join() === "string" ? String(number) : number };
}
