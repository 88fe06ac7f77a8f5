import type { HttpTool } from "@toolrail/schema-core";
import { type Clues, firstCount, type Parameter } from "./clues.ts";
import { FIELDS, LOWEST_CAP, PARAMETERS, USUAL_CAPS } from "./names.ts";
import type { Move } from "./page.ts";
import type { FindStep, Reading, Step } from "./step.ts";

type Counted = NonNullable<Move["counted"]>;

export const byOffset: FindStep = (clues, reading) => {
  const loose = clues.parameters(PARAMETERS.size).length > 0 ? PARAMETERS.looseOffset : [];
  const [parameter] = [
    ...clues.parameters(PARAMETERS.offset).filter(takesCount),
    ...clues.parameters(loose).filter(({ types, value }) => types.includes("integer") && Number(value ?? 0) < 1e9),
  ];
  // Where a tool takes both, the one that the caller used is moved.
  const usesPages = clues.parameters(PARAMETERS.page).some(({ value }) => value !== undefined);
  return parameter && !usesPages ? nextOffset(parameter, clues, reading) : undefined;
};

export const byPage: FindStep = (clues, reading) => {
  const parameter = clues.parameters(PARAMETERS.page).find(takesCount);
  return parameter && nextNumber(parameter, clues, reading);
};

/** Moves an offset past this page's items. */
export function nextOffset(parameter: Parameter, clues: Clues, { page, tool }: Reading): Step {
  if (!clues.items) return undefined;
  // Moving by the length of the wrong list would skip items.
  if (clues.standing === "contested") throw new Error("the reply has several lists, and paging.items names none");
  const first = firstOf(parameter) ?? (parameter.name === "startindex" ? 1 : 0);
  const offset = firstCount(parameter.value, ...clues.fields(FIELDS.offset)) ?? firstOf(parameter) ?? 0;
  const before = page?.counted ?? { items: Math.max(0, offset - first), pages: 0, size: sizeOf(clues, tool) };
  const counted = countOn(before, clues, undefined);
  return counted ? { args: numbered(parameter, offset + clues.items.length), counted } : "end";
}

/** Moves a page number on by one. */
export function nextNumber(parameter: Parameter, clues: Clues, { page, tool }: Reading): Step {
  if (!clues.items) return undefined;
  const first = firstOf(parameter);
  const given = firstCount(parameter.value);
  const number = given ?? firstCount(...clues.fields(FIELDS.page)) ?? first ?? 0;
  // Taking an unknown first page for 1 counts too few before this one, which can cost a request but no data.
  const pages = Math.max(0, number - (first ?? 1));
  const before = page?.counted ?? { items: pages * clues.items.length, pages, size: sizeOf(clues, tool) };
  const counted = countOn(before, clues, firstCount(...clues.fields(FIELDS.totalPages)));
  if (!counted) return "end";
  // Guessing that pages start at 1 would skip one where they start at 0. So 1 is tried, and 2 if that is a repeat.
  const otherwise = given === undefined && number === 0 ? { otherwise: numbered(parameter, 2) } : {};
  return { args: numbered(parameter, number + 1), ...otherwise, counted };
}

/** The counts after this page, unless it is the last. When nothing tells, there is more: an empty page will end it. */
function countOn(before: Counted, clues: Clues, totalPages: number | undefined): Counted | undefined {
  const length = clues.items?.length ?? 0;
  const after = { items: before.items + length, pages: before.pages + 1, size: Math.max(before.size, length) };
  const total = firstCount(...clues.fields(FIELDS.totalCount), ...clues.fields(FIELDS.total));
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
  return length > 0 && (said ?? length >= before.size)
    ? { ...after, is_guess: said === undefined, promised }
    : undefined;
}

/**
 * How long a full page is known to be, going by the first one; 0 if nothing tells. The size that was asked for does
 * not, even when the reply repeats it: the server may cap it at any number. It gives at least its own default, though.
 */
function sizeOf({ items = [], fields, parameters }: Clues, { defaults = {} }: HttpTool): number {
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
  const first = firstCount(schema.default, schema.minimum === 1 ? 1 : undefined);
  return first !== undefined && first <= 1 ? first : undefined;
}

function takesCount({ types, value }: Parameter): boolean {
  const isNumeric = types.length === 0 || types.some((type) => ["integer", "number", "string"].includes(type));
  return isNumeric && (value === undefined || firstCount(value) !== undefined);
}

function numbered({ argument, types }: Parameter, number: number): Record<string, unknown> {
  return { [argument]: types.join() === "string" ? String(number) : number };
}
