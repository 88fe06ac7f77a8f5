import { isRecord } from "@toolrail/error-shape";
import { MASK } from "@toolrail/schema-core";
import type { Clues } from "./clues.ts";
import { isUrl } from "./links.ts";
import { FIELDS, isCursorField, normalize, PARAMETERS } from "./names.ts";
import type { Move } from "./page.ts";
import { isTime, type Parameter } from "./parameters.ts";
import type { FindStep, Step } from "./step.ts";

/** By a cursor in the reply or its headers, handed to the parameter that takes it. */
export const byCursor: FindStep = (clues) => {
  if (clues.hasMore === false) return "end";
  const present = (names: string[]) => names.filter((name) => clues.fieldNames.includes(name));
  const others = clues.fieldNames.filter((name) => !FIELDS.nextCursor.includes(name));
  const steps = [
    ...present(FIELDS.nextCursor).map((name) => fromNextCursor(name, clues)),
    fromNamesakes(others, clues),
    ...present(FIELDS.sameCursor).map((name) => fromSameCursor(name, clues)),
    ...others.filter(isCursorField).map((name) => fromOtherCursor(name, clues)),
  ];
  const isEnd = clues.hasMore === undefined && clues.fields([...FIELDS.nextCursor, ...FIELDS.nextUrl]).some(isNoCursor);
  return steps.find(isRecord) ?? steps.find(Boolean) ?? (isEnd ? "end" : undefined);
};

/** The move that hands a cursor to a parameter. */
export function moveTo(cursor: unknown, { argument, types }: Parameter): Step {
  if (JSON.stringify(cursor).includes(MASK)) return "stuck";
  const wantsText = typeof cursor === "number" && types.includes("string") && !types.includes("integer");
  return { args: { [argument]: wantsText ? String(cursor) : cursor } };
}

/** Whether a value is one of the ways in which APIs say "no next page". */
export function isNoCursor(value: unknown): boolean {
  return value === null || value === "" || value === false || value === 0 || value === -1;
}

/** Whether a value can say where a page starts. */
export function isCursor(value: unknown): boolean {
  return (typeof value === "string" || typeof value === "number") && !isNoCursor(value);
}

/** Fields such as `nextCursorMark` and `LastEvaluatedKey`, each for the parameter that is named after it. */
function fromNamesakes(names: string[], { fields, allParameters, items }: Clues): Step {
  if (!items) return undefined;
  const moves = names.flatMap((name) => {
    if (!/^(?:next|lastevaluated)./.test(name)) return [];
    const cursor = fields([name]).find((value) => isCursor(value) || isFilledStructure(value));
    const [parameter] = allParameters([name, name.replace(/^next/, "").replace(/^lastevaluated/, "exclusivestart")]);
    const isLink = FIELDS.nextUrl.includes(name);
    return parameter && cursor !== undefined && !isLink ? [moveTo(cursor, parameter)] : [];
  });
  return together(moves);
}

/** A cursor of another name goes to the tool's usual parameter for one. An object of them names its own. */
function fromOtherCursor(name: string, { fields, parameters, items }: Clues): Step {
  const cursor = fields([name]).find((value) => isCursor(value) || isFilledStructure(value));
  if (!items || cursor === undefined || name === "nextrange") return undefined;
  if (!isRecord(cursor)) {
    const [parameter] = parameters(PARAMETERS.cursor);
    return parameter && !isTime(parameter) && parameter.value !== cursor ? moveTo(cursor, parameter) : undefined;
  }
  const moves = Object.entries(cursor).map(([key, value]): Step => {
    const [parameter] = parameters([normalize(key)]);
    return parameter ? moveTo(value, parameter) : "stuck";
  });
  return together(moves);
}

/** One move for a position that has several parts. */
function together(moves: Step[]): Step {
  if (moves.length === 0) return undefined;
  return moves.every(isRecord) ? { args: Object.assign({}, ...(moves as Move[]).map(({ args }) => args)) } : "stuck";
}

function isFilledStructure(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function fromNextCursor(name: string, { fields, parameters, items, standing }: Clues): Step {
  const cursor = fields([name]).find(isCursor);
  // A bare `next` could be any field of any object.
  if (cursor === undefined || (name === "next" && !items)) return undefined;
  const namesakes = [name, name.replace(/^next/, ""), name.replace(/^next(page)?/, "")];
  const [parameter] = parameters([...namesakes, ...PARAMETERS.cursor]);
  // byUrl has tried what may be a URL; what merely starts with a slash can still be a cursor.
  if (isUrl(cursor) && FIELDS.nextUrl.includes(name) && (!parameter || /^https?:|\?/.test(cursor))) return undefined;
  if (parameter) return moveTo(cursor, parameter);
  return items && (name !== "next" || standing === "sure") ? "stuck" : undefined;
}

function fromSameCursor(name: string, { fields, parameters, items }: Clues): Step {
  const [parameter] = fields([name]).length > 0 ? parameters([name]) : [];
  if (!parameter || !items || isTime(parameter)) return undefined;
  const cursor = fields([name]).find((value) => isCursor(value) && String(value) !== String(parameter.value));
  // A number under `offset` is where this page began. Airtable's is a cursor.
  if (cursor === undefined || (name === "offset" && /^\d+$/.test(String(cursor)))) return undefined;
  return moveTo(cursor, parameter);
}
