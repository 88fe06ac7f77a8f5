import { isRecord, type JsonSchema, viewSchema } from "@toolrail/error-shape";
import { type Args, selectFrom, type Tool } from "@toolrail/schema-core";
import { argumentOf, wireName } from "../request/arguments.ts";
import type { Headers } from "../request/headers.ts";
import { FIELDS, HEADERS, normalize } from "./names.ts";

/** One of a tool's arguments, and the value that this call gave it. */
export type Parameter = { argument: string; name: string; value: unknown; types: string[]; schema: JsonSchema };

/** What a reply and its tool say about paging. */
export type Clues = {
  /** The page's list, if it has one. */
  items: unknown[] | undefined;
  /** The values of the fields with these names, wherever in the reply's envelope they are. */
  fields(names: string[]): unknown[];
  /** The tool's parameters with these names. */
  parameters(names: string[]): Parameter[];
  /** Whether there is more, if the reply says so outright. */
  hasMore: boolean | undefined;
};

const MOST_ENVELOPE_DEPTH = 3;

export function gatherClues(tool: Tool, args: Args, data: unknown, headers: Headers): Clues {
  const paging = tool.binding.paging || undefined;
  const list = findList(data);
  const items = paging?.items ? selectFrom(data, paging.items) : list?.items;

  const found = new Map<string, unknown[]>();
  const note = (name: string, value: unknown) => found.set(name, found.get(name)?.concat([value]) ?? [value]);
  const visit = (envelope: unknown, depth: number) => {
    if (!isRecord(envelope) || depth >= MOST_ENVELOPE_DEPTH) return;
    for (const [key, value] of Object.entries(envelope)) {
      const name = normalize(key);
      if (!KNOWN_FIELDS.has(name) && value !== list?.holder) continue;
      note(name, value);
      if (FIELDS.envelopes.includes(name) || value === list?.holder) visit(value, depth + 1);
    }
  };
  visit(data, 0);
  for (const name of HEADERS) if (name in headers) note(normalize(name.slice(2)), headers[name]);

  const fields = (names: string[]) => names.flatMap((name) => found.get(name) ?? []);
  const isLast = fields(FIELDS.isLast).find((value) => typeof value === "boolean");
  const hasMore = fields(FIELDS.hasMore).find((value) => /^(true|false)$/.test(String(value)));
  return {
    items: Array.isArray(items) ? items : undefined,
    fields,
    parameters: parametersOf(tool, args),
    hasMore: hasMore === undefined ? negate(isLast) : String(hasMore) === "true",
  };
}

/** The first of `values` that is a whole number, or spells one. */
export function firstCount(...values: unknown[]): number | undefined {
  const found = values.find((value) => typeof value !== "object" && /^\d{1,15}$/.test(String(value)));
  return found === undefined ? undefined : Number(found);
}

const KNOWN_FIELDS = new Set(Object.values(FIELDS).flat());

function negate(value: boolean | undefined): boolean | undefined {
  return value === undefined ? undefined : !value;
}

/** The reply itself, or the likeliest list in it or one level down. */
function findList(data: unknown): { items: unknown[]; holder?: unknown } | undefined {
  if (Array.isArray(data)) return { items: data };
  if (!isRecord(data)) return undefined;
  const own = likeliestList([data]);
  return own ?? likeliestList(Object.values(data).filter(isRecord));
}

function likeliestList(holders: Record<string, unknown>[]): { items: unknown[]; holder: unknown } | undefined {
  const lists = holders.flatMap((holder) =>
    Object.entries(holder).flatMap(([key, items]) =>
      Array.isArray(items) ? [{ name: normalize(key), items, holder }] : [],
    ),
  );
  const candidates = lists.filter(({ name }) => !FIELDS.notItems.includes(name));
  return (
    candidates.find(({ name }) => FIELDS.items.includes(name)) ??
    candidates.sort((a, b) => b.items.length - a.items.length)[0]
  );
}

function parametersOf({ input, binding }: Tool, args: Args): Clues["parameters"] {
  const all = Object.keys(input.properties).flatMap((argument) => {
    const parameter = binding.parameters.find((candidate) => candidate.argument === argument);
    // A path's `{page}` or `{offset}` is as likely to name a thing as a position.
    if (parameter?.in === "path") return [];
    return [
      { argument, name: normalize(parameter?.name ?? (binding.body ? wireName(binding.body, argument) : argument)) },
    ];
  });
  return (names) =>
    names
      .flatMap((name) => all.filter((parameter) => parameter.name === name))
      .map(({ argument, name }) => ({ ...parameterOf(input, args, argument), name }))
      .filter(({ types }) => !types.includes("object") && !types.includes("array"));
}

/** The parameter that an argument is. */
export function parameterOf(input: JsonSchema, args: Args, argument: string): Parameter {
  const { types, schemas } = viewSchema(input).child(argument);
  const value = argumentOf(args, argument) ?? undefined;
  return { argument, name: normalize(argument), value, types, schema: Object.assign({}, ...schemas) };
}
