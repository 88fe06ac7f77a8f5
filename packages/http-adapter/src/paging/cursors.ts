import { isRecord } from "@toolrail/error-shape";
import { MASK } from "@toolrail/schema-core";
import type { Clues, Parameter } from "./clues.ts";
import { isUrl } from "./links.ts";
import { FIELDS, PARAMETERS } from "./names.ts";
import type { FindStep, Step } from "./step.ts";

/** By a cursor in the reply, handed to the parameter that takes it. */
export const byCursor: FindStep = (clues) => {
  if (clues.hasMore === false) return "end";
  const steps = [
    ...FIELDS.nextCursor.map((name) => fromNextCursor(name, clues)),
    ...FIELDS.sameCursor.map((name) => fromSameCursor(name, clues)),
  ];
  const isEnd = clues.hasMore === undefined && clues.fields([...FIELDS.nextCursor, ...FIELDS.nextUrl]).some(isNoCursor);
  return steps.find(isRecord) ?? steps.find(Boolean) ?? (isEnd ? "end" : undefined);
};

/** By the id of the item at the page's edge, as Stripe does it. */
export const byId: FindStep = ({ items = [], hasMore, parameters }) => {
  const backwards = parameters(PARAMETERS.firstId).find(({ value }) => value !== undefined);
  const parameter = backwards ?? parameters(PARAMETERS.lastId)[0];
  const edge = items.at(backwards ? 0 : -1);
  if (!parameter || !isRecord(edge) || !isCursor(edge.id) || isTime(parameter)) return undefined;
  // A bare `after` or `before` may be any filter, so it is moved only when the reply says that there is more.
  if (!(hasMore ?? !/^(after|before)$/.test(parameter.name))) return undefined;
  return moveTo(edge.id, parameter);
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

function isCursor(value: unknown): boolean {
  return (typeof value === "string" || typeof value === "number") && !isNoCursor(value);
}

function isTime({ schema }: Parameter): boolean {
  return /^date/.test(schema.format ?? "");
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
