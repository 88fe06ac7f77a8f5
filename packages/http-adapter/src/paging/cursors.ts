import { isRecord } from "@toolrail/error-shape";
import { MASK } from "@toolrail/schema-core";
import type { PagingHints } from "./hints.ts";
import { isUrl } from "./links.ts";
import { FIELDS, isCursorField, normalize, PARAMETERS } from "./names.ts";
import type { PageRequest } from "./page.ts";
import { isTime, type Parameter } from "./parameters.ts";
import type { PagingStrategy, StrategyResult } from "./strategy.ts";

/** Pages by a cursor in the reply or its headers, which is passed to the parameter that takes it. */
export const byCursor: PagingStrategy = (hints) => {
  if (hints.hasMore === false) return "end";
  if (hints.fieldNames.length === 0) return undefined;
  const present = (names: string[]) => names.filter((name) => hints.fieldNames.includes(name));
  const others = hints.fieldNames.filter((name) => !FIELDS.nextCursor.includes(name));
  const steps = [
    ...present(FIELDS.nextCursor).map((name) => fromNextCursor(name, hints)),
    fromMatchingNames(others, hints),
    ...present(FIELDS.sameCursor).map((name) => fromSameCursor(name, hints)),
    ...others.filter(isCursorField).map((name) => fromOtherCursor(name, hints)),
  ];
  const isEnd = hints.hasMore === undefined && hints.fields([...FIELDS.nextCursor, ...FIELDS.nextUrl]).some(isNoCursor);
  return steps.find(isRecord) ?? steps.find(Boolean) ?? (isEnd ? "end" : undefined);
};

/** Returns the page request that passes a cursor to a parameter. */
export function requestWithCursor(cursor: unknown, { argument, types }: Parameter): StrategyResult {
  if (JSON.stringify(cursor).includes(MASK)) return "unreachable";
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

/** Passes fields such as `nextCursorMark` and `LastEvaluatedKey` to the parameters with matching names. */
function fromMatchingNames(names: string[], { fields, allParameters, items }: PagingHints): StrategyResult {
  if (!items) return undefined;
  const requests = names.flatMap((name) => {
    if (!/^(?:next|lastevaluated)./.test(name)) return [];
    const cursor = fields([name]).find((value) => isCursor(value) || isFilledStructure(value));
    const [parameter] = allParameters([name, name.replace(/^next/, "").replace(/^lastevaluated/, "exclusivestart")]);
    const isLink = FIELDS.nextUrl.includes(name);
    return parameter && cursor !== undefined && !isLink ? [requestWithCursor(cursor, parameter)] : [];
  });
  return mergeRequests(requests);
}

/**
 * Passes any other cursor to the tool's usual cursor parameter. If the cursor is an object, its keys name the
 * parameters.
 */
function fromOtherCursor(name: string, { fields, parameters, items }: PagingHints): StrategyResult {
  const cursor = fields([name]).find((value) => isCursor(value) || isFilledStructure(value));
  if (!items || cursor === undefined || name === "nextrange") return undefined;
  if (!isRecord(cursor)) {
    const [parameter] = parameters(PARAMETERS.cursor);
    return parameter && !isTime(parameter) && parameter.value !== cursor
      ? requestWithCursor(cursor, parameter)
      : undefined;
  }
  const requests = Object.entries(cursor).map(([key, value]): StrategyResult => {
    const [parameter] = parameters([normalize(key)]);
    return parameter ? requestWithCursor(value, parameter) : "unreachable";
  });
  return mergeRequests(requests);
}

/** Merges the requests for a position that has several parts. */
function mergeRequests(requests: StrategyResult[]): StrategyResult {
  if (requests.length === 0) return undefined;
  return requests.every(isRecord)
    ? { args: Object.assign({}, ...(requests as PageRequest[]).map(({ args }) => args)) }
    : "unreachable";
}

function isFilledStructure(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function fromNextCursor(name: string, { fields, parameters, items, confidence }: PagingHints): StrategyResult {
  const cursor = fields([name]).find(isCursor);
  // A bare `next` could be any field of any object.
  if (cursor === undefined || (name === "next" && !items)) return undefined;
  const matchingNames = [name, name.replace(/^next/, ""), name.replace(/^next(page)?/, "")];
  const [parameter] = parameters([...matchingNames, ...PARAMETERS.cursor]);
  // byUrl has tried what may be a URL; what merely starts with a slash can still be a cursor.
  if (isUrl(cursor) && FIELDS.nextUrl.includes(name) && (!parameter || /^https?:|\?/.test(cursor))) return undefined;
  if (parameter) return requestWithCursor(cursor, parameter);
  return items && (name !== "next" || confidence === "sure") ? "unreachable" : undefined;
}

function fromSameCursor(name: string, { fields, parameters, items }: PagingHints): StrategyResult {
  const [parameter] = fields([name]).length > 0 ? parameters([name]) : [];
  if (!parameter || !items || isTime(parameter)) return undefined;
  const cursor = fields([name]).find((value) => isCursor(value) && String(value) !== String(parameter.value));
  // A number under `offset` is where this page began. Airtable's is a cursor.
  if (cursor === undefined || (name === "offset" && /^\d+$/.test(String(cursor)))) return undefined;
  return requestWithCursor(cursor, parameter);
}
