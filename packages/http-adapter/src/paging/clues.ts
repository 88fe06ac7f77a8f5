import { isRecord, type JsonSchema, viewSchema } from "@toolrail/error-shape";
import type { Args, HttpTool } from "@toolrail/schema-core";
import { selectFrom } from "@toolrail/schema-core/calls";
import { argumentOf, wireName } from "../request/arguments.ts";
import { findList, type List } from "./list.ts";
import { FIELDS, HEADERS, isPagingField, normalize } from "./names.ts";
import type { Reading } from "./step.ts";

const MOST_ENVELOPE_DEPTH = 3;

/** One of a tool's arguments, and the value that this call gave it. */
export type Parameter = { argument: string; name: string; value: unknown; types: string[]; schema: JsonSchema };

/** What a reply and its tool say about paging. */
export type Clues = Partial<List> & {
  /** The values of the fields with these names, wherever in the reply's envelope they are. */
  fields(names: string[]): unknown[];
  /** The tool's parameters with these names. */
  parameters(names: string[]): Parameter[];
  /** Whether there is more, if the reply says so outright. */
  hasMore: boolean | undefined;
};

export function gatherClues(reading: Reading): Clues {
  const list = listOf(reading);
  const fields = fieldsOf(reading, list?.holder);
  return { ...list, fields, parameters: parametersOf(reading.tool, reading.args), hasMore: saysMore(fields) };
}

/** The parameter that an argument is. */
export function parameterOf(input: JsonSchema, args: Args, argument: string): Parameter {
  const { types, schemas } = viewSchema(input).child(argument);
  const value = argumentOf(args, argument) ?? undefined;
  return { argument, name: normalize(argument), value, types, schema: Object.assign({}, ...schemas) };
}

/** The first of `values` that is a whole number, or spells one. */
export function firstCount(...values: unknown[]): number | undefined {
  const found = values.find((value) => typeof value !== "object" && /^\d{1,15}$/.test(String(value)));
  return found === undefined ? undefined : Number(found);
}

function listOf({ tool: { binding }, reply }: Reading): List | undefined {
  const found = findList(reply.data, binding.path);
  const expression = binding.paging ? binding.paging.items : undefined;
  if (expression === undefined) return found;
  const items = selectFrom(reply.data ?? null, expression);
  return Array.isArray(items) ? { items, holder: found?.holder, standing: "sure" } : undefined;
}

function fieldsOf({ reply, sent }: Reading, holder: unknown): Clues["fields"] {
  const found = new Map<string, unknown[]>();
  const note = (name: string, value: unknown) => {
    if (!found.get(name)?.push(value)) found.set(name, [value]);
  };
  const visit = (envelope: unknown, depth: number) => {
    if (!isRecord(envelope) || depth >= MOST_ENVELOPE_DEPTH) return;
    for (const [key, value] of Object.entries(envelope)) {
      const name = normalize(key);
      if (isPagingField(name)) note(name, value);
      if (FIELDS.envelopes.includes(name) || value === holder) visit(value, depth + 1);
    }
  };
  visit(reply.data, 0);
  for (const name of HEADERS) {
    const value = sent.headers[name];
    if (value !== undefined) note(normalize(name.slice("x-".length)), sent.masker.text(value));
  }
  return (names) => (found.size > 0 ? names.flatMap((name) => found.get(name) ?? []) : []);
}

function saysMore(fields: Clues["fields"]): boolean | undefined {
  const hasMore = fields(FIELDS.hasMore).find((value) => [true, false, "true", "false"].includes(value as string));
  if (hasMore !== undefined) return String(hasMore) === "true";
  const isLast = fields(FIELDS.isLast).find((value) => typeof value === "boolean");
  return isLast === undefined ? undefined : !isLast;
}

function parametersOf({ input, binding }: HttpTool, args: Args): Clues["parameters"] {
  const byName = new Map<string, string>();
  for (const argument of Object.keys(input.properties)) {
    const parameter = binding.parameters.find((candidate) => candidate.argument === argument);
    const name = parameter?.name ?? (binding.body ? wireName(binding.body, argument) : argument);
    // A path's `{page}` or `{offset}` is as likely to name a thing as a position.
    if (parameter?.in !== "path") byName.set(normalize(name), argument);
  }
  return (names) =>
    names
      .filter((name) => byName.has(name))
      .map((name) => ({ ...parameterOf(input, args, byName.get(name) ?? name), name }))
      .filter(({ types }) => !types.includes("object") && !types.includes("array"));
}
