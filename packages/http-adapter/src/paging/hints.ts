import { isRecord } from "@toolrail/error-shape";
import { selectFrom } from "@toolrail/schema-core/calls";
import { findList, type List } from "./list.ts";
import { FIELDS, isPagingField, NOT_PAGING_HEADER, normalize, PAGING_HEADER, spellings } from "./names.ts";
import type { FetchedPage } from "./page.ts";
import { isStructured, type Parameter, parameterFinder } from "./parameters.ts";

const MAX_ENVELOPE_DEPTH = 3;

const CONTENT_RANGE = /^(?:(?!bytes)([a-z]+)[ =])?(\d{1,15})-(\d{1,15})\/(\d{1,15}|\*)$/i;

/** What a reply and its tool say about paging. */
export type PagingHints = Partial<List> & {
  /** The values of the fields with these names, wherever in the reply's envelope or headers they are. */
  fields(names: string[]): unknown[];
  /** The names of all such fields. */
  fieldNames: string[];
  /** The tool's parameters with these names that take a plain value. */
  parameters(names: string[]): Parameter[];
  /** Like `parameters`, but also those that take an object or a list. */
  allParameters(names: string[]): Parameter[];
  /** Whether there is more, if the reply says so outright. */
  hasMore: boolean | undefined;
  /** From a Content-Range that counts items. */
  range?: { unit?: string; first: number; last: number; total?: number };
};

export function collectHints(fetched: FetchedPage): PagingHints {
  const list = findItems(fetched);
  const range = parseRange(fetched.response.headers["content-range"]);
  const found = new Map<string, unknown[]>();
  const stated = range?.total === undefined ? [] : [["totalcount", range.total] as const];
  for (const [name, value] of [...bodyFields(fetched.reply.data, list?.holder), ...headerFields(fetched), ...stated]) {
    if (!found.get(name)?.push(value)) found.set(name, [value]);
  }
  const fields: PagingHints["fields"] = (names) => {
    let values: unknown[] = [];
    for (const name of names) if (found.has(name)) values = values.concat(found.get(name));
    return values;
  };
  const allParameters = parameterFinder(fetched.tool, fetched.args);
  return {
    fields,
    fieldNames: [...found.keys()],
    parameters: (names) => allParameters(names).filter((parameter) => !isStructured(parameter)),
    allParameters,
    hasMore: statesMore(fields),
    range,
    ...list,
  };
}

/** Returns the first of `values` that is a whole number or a string of digits. */
export function firstCount(...values: unknown[]): number | undefined {
  const found = values.find((value) => typeof value !== "object" && /^\d{1,15}$/.test(String(value)));
  return found === undefined ? undefined : Number(found);
}

/** How many items the reply says that there are in all. A search engine may give that as `{ value }`. */
export function statedTotal(
  { fields }: PagingHints,
  names = [...FIELDS.totalCount, ...FIELDS.total],
): number | undefined {
  return firstCount(...fields(names).map((total) => (isRecord(total) ? total.value : total)));
}

function findItems({ tool: { binding }, reply }: FetchedPage): List | undefined {
  const found = findList(reply.data, binding.path);
  const expression = binding.paging ? binding.paging.items : undefined;
  if (expression === undefined) return found;
  const items = selectFrom(reply.data ?? null, expression);
  return Array.isArray(items) ? { items, holder: found?.holder, confidence: "sure" } : undefined;
}

function bodyFields(data: unknown, holder: unknown): [string, unknown][] {
  const found: [string, unknown][] = [];
  const visited = new Set<unknown>();
  const visit = (envelope: unknown, depth: number) => {
    if (!isRecord(envelope) || depth >= MAX_ENVELOPE_DEPTH || visited.has(envelope)) return;
    visited.add(envelope);
    for (const [key, value] of Object.entries(envelope)) {
      const name = normalize(key);
      if (isPagingField(name)) found.push([name, value]);
      if (FIELDS.envelopes.includes(name)) visit(value, depth + 1);
    }
  };
  visit(data, 0);
  visit(holder, 0);
  return found;
}

function headerFields({ response: { headers, masker } }: FetchedPage): [string, unknown][] {
  const names = Object.keys(headers).filter((header) => PAGING_HEADER.test(header) && !NOT_PAGING_HEADER.test(header));
  return names.flatMap((header): [string, unknown][] => {
    const name = spellings(header, true).findLast(isPagingField);
    return name ? [[name, masker.text(headers[header] ?? "")]] : [];
  });
}

function parseRange(header = ""): PagingHints["range"] {
  const [whole, unit, first, last, total] = CONTENT_RANGE.exec(header.trim()) ?? [];
  return whole ? { unit, first: Number(first), last: Number(last), total: firstCount(total) } : undefined;
}

function statesMore(fields: PagingHints["fields"]): boolean | undefined {
  const hasMore = fields(FIELDS.hasMore).find((value) =>
    /^(?:true|false|1|0)$/i.test(JSON.stringify(value).replaceAll('"', "")),
  );
  if (hasMore !== undefined) return /true|1/i.test(String(hasMore));
  const isLast = fields(FIELDS.isLast).find((value) => typeof value === "boolean");
  return isLast === undefined ? undefined : !isLast;
}
