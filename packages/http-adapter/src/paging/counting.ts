import type { HttpTool } from "@toolrail/schema-core";
import { type Clues, firstCount, statedTotal } from "./clues.ts";
import { FIELDS, LOWEST_CAP, PARAMETERS, USUAL_CAPS } from "./names.ts";
import type { Move } from "./page.ts";
import type { Parameter } from "./parameters.ts";
import type { FindStep, Reading, Step } from "./step.ts";

type Counted = NonNullable<Move["counted"]>;

const FIRST_NUMBER =
  /\b([01])-(?:based|indexed)|\b(?:start(?:s|ing)? (?:at|from|with)|defaults? to|default(?: is|:)) `?([01])\b/i;

/** An offset in these units shifts a time, and no list. */
const SHIFTS_TIME = /\b(?:utc|gmt|time ?zone) offset|\boffset (?:from (?:utc|gmt)|in (?:seconds|minutes|hours|days))/i;

export const byOffset: FindStep = (clues, reading) => {
  const sizes = clues.parameters(PARAMETERS.size).map(({ name }) => name);
  // Beside `max`, `first` is an offset. Elsewhere it is how many to give.
  const loose = [...(sizes.length > 0 ? PARAMETERS.looseOffset : []), ...(sizes.includes("max") ? ["first"] : [])];
  const [parameter] = [
    ...clues
      .parameters(PARAMETERS.offset)
      .filter((each) => takesCount(each) && !SHIFTS_TIME.test(each.schema.description ?? "")),
    ...clues.parameters(loose).filter(isSmallNumber),
  ];
  // Where a tool takes both, the one that the caller used is moved, or else the one that the reply counts by.
  const isReplyNumbered = clues.fields(FIELDS.page).length > 0 && clues.fields(FIELDS.offset).length === 0;
  const usesPages = clues
    .parameters(PARAMETERS.page)
    .some(
      (page) => page.value !== undefined || (isReplyNumbered && parameter?.value === undefined && takesCount(page)),
    );
  return parameter && !usesPages ? nextOffset(parameter, clues, reading) : undefined;
};

export const byPage: FindStep = (clues, reading) => {
  const isNumbered = clues.fields([...FIELDS.totalPages, ...FIELDS.page]).length > 0;
  const parameter = clues.parameters([...PARAMETERS.page, ...(isNumbered ? ["p"] : [])]).find(takesCount);
  return parameter && nextNumber(parameter, clues, reading);
};

/** Moves an offset past this page's items. */
export function nextOffset(parameter: Parameter, clues: Clues, { page, tool }: Reading): Step {
  if (!clues.items) return undefined;
  // Moving by the length of the wrong list would skip items.
  if (clues.standing === "contested") throw new Error("the reply has several lists, and paging.items names none");
  const first = firstOf(parameter) ?? (parameter.name === "startindex" ? 1 : 0);
  const offset =
    firstCount(parameter.value, ...clues.fields(FIELDS.offset), clues.range?.first) ?? firstOf(parameter) ?? 0;
  const before = page?.counted ?? { items: Math.max(0, offset - first), pages: 0, size: fullSize(clues, tool) };
  // An empty page before the end was filtered away whole.
  const length = clues.items.length || before.size;
  const move = countOn(before, clues, { length });
  if (!move) return "end";
  return length > 0 ? { args: numbered(parameter, offset + length), ...move } : "stuck";
}

/** Moves a page number on by one. */
export function nextNumber(parameter: Parameter, clues: Clues, { page, tool }: Reading): Step {
  if (!clues.items) return undefined;
  const first = firstOf(parameter);
  const given = firstCount(parameter.value);
  const number = given ?? firstCount(...clues.fields(FIELDS.page)) ?? first ?? 0;
  // Taking an unknown first page for 1 counts too few before this one, which can cost a request but no data.
  const pages = Math.max(0, number - (first ?? 1));
  const before = page?.counted ?? { items: pages * clues.items.length, pages, size: fullSize(clues, tool) };
  const totalPages = firstCount(...clues.fields(FIELDS.totalPages));
  const move = countOn(before, clues, { length: clues.items.length, totalPages });
  if (!move) return "end";
  // Guessing that pages start at 1 would skip one where they start at 0. So 1 is tried, and 2 if that is a repeat.
  const otherwise = given === undefined && number === 0 ? { otherwise: numbered(parameter, 2) } : {};
  return { args: numbered(parameter, number + 1), ...otherwise, ...move };
}

/** The counts after this page, unless it is the last. When nothing tells, there is more: an empty page will end it. */
function countOn(before: Counted, clues: Clues, step: { length: number; totalPages?: number }): Move | undefined {
  const { totalPages } = step;
  const length = clues.items?.length ?? 0;
  const after = { items: before.items + step.length, pages: before.pages + 1, size: Math.max(before.size, length) };
  const total = statedTotal(clues);
  // Some APIs state a total on their first page alone.
  const promised = { items: total ?? before.promised?.items ?? 0, pages: totalPages ?? before.promised?.pages ?? 0 };
  const verdicts = [
    clues.hasMore,
    totalPages ? after.pages < totalPages : undefined,
    // A "total" below what has been read counts something else.
    total !== undefined && total >= after.items ? after.items < total : undefined,
    after.items < promised.items || after.pages < promised.pages || undefined,
  ];
  const said = verdicts.find((verdict) => verdict !== undefined);
  const counted = { ...after, is_guess: said === undefined, promised };
  if (length === 0) {
    // Where a server filters its pages, the items read never reach the total, so the pages are counted.
    const isPromised = after.pages < promised.pages || after.pages * after.size < promised.items;
    const canCount = before.items > 0 || (before.pages === 0 && after.size > 0) || before.promised !== undefined;
    return said && (clues.hasMore || (isPromised && canCount)) ? { counted } : undefined;
  }
  // A total that equals a full first page may count only that page.
  const mayCountPage =
    clues.hasMore === undefined && !totalPages && after.items === length && USUAL_CAPS.includes(length);
  if (said === false && !mayCountPage) return undefined;
  const seemsLast = said === undefined ? length < before.size : !said;
  return { counted, ...(seemsLast && { is_unlikely: true }) };
}

/**
 * How long a full page is known to be, going by the first one; 0 if nothing tells. The size that was asked for does
 * not, even when the reply repeats it: the server may cap it at any number. It gives at least its own default, though.
 */
export function fullSize({ items = [], fields, parameters }: Clues, { defaults = {} }: HttpTool): number {
  const [size] = parameters(PARAMETERS.size);
  const asked = firstCount(size?.value);
  const stated = fields(FIELDS.size).filter((each) => firstCount(each) !== asked);
  // A schema file's default is its author's choice, and may be above the server's cap.
  const most = size && Object.hasOwn(defaults, size.argument) ? LOWEST_CAP : Number.POSITIVE_INFINITY;
  const usual = Math.min(firstCount(size?.schema.default) ?? 0, most);
  const expected = Math.min(firstCount(...stated) ?? usual, asked ?? Number.POSITIVE_INFINITY);
  return USUAL_CAPS.includes(items.length) ? Math.min(items.length, expected) : expected;
}

function firstOf({ schema }: Parameter): number | undefined {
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
