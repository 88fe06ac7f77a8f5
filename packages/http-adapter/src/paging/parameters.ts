import { isRecord, type JsonSchema, type SchemaView } from "@toolrail/error-shape";
import type { Args, HttpTool } from "@toolrail/schema-core";
import { cachedView, memoizeByObject } from "@toolrail/schema-core/calls";
import { getArgument, wireName } from "../request/arguments.ts";
import { CONTAINER, DESCRIBED_AS, normalize, spellings } from "./names.ts";

const MAX_NESTING = 3;

/**
 * One of a tool's arguments, and the value that this call gave it. `argument` has dots for a field inside one, as in
 * `page.offset`, and `name` is the name by which it was found.
 */
export type Parameter = { argument: string; name: string; value: unknown; types: string[]; schema: JsonSchema };

/** Returns the parameter for an argument, or for a field inside one. */
export function parameterOf(input: JsonSchema, args: Args, argument: string): Parameter {
  const path = pathOf(input, argument);
  const { types, schemas } = path.reduce((view, key) => view.child(key), cachedView(input));
  const value = path.reduce<unknown>((held, key) => (isRecord(held) ? getArgument(held, key) : undefined), args);
  const name = normalize(path.at(-1) ?? "");
  return { argument, name, value: value ?? undefined, types, schema: Object.assign({}, ...schemas) };
}

/** Whether a tool takes an argument, or the one that holds it. */
export function takesArgument({ input }: HttpTool, argument: string): boolean {
  return Object.hasOwn(input.properties, pathOf(input, argument)[0] ?? "");
}

/** Merges a page's arguments into the caller's. Setting a nested field keeps its sibling fields. */
export function withPageArgs({ input }: HttpTool, args: Args, pageArgs: Args = {}): Args {
  const set = (held: unknown, [key, ...rest]: string[], value: unknown): unknown => {
    if (key === undefined) return value;
    const record = isRecord(held) ? held : {};
    return { ...record, [key]: set(getArgument(record, key), rest, value) };
  };
  return Object.entries(pageArgs).reduce((all, [name, value]) => set(all, pathOf(input, name), value) as Args, args);
}

/** Finds a tool's parameters by their normalized names, in its query, headers and body, and inside its objects. */
export function parameterFinder(tool: HttpTool, args: Args): (names: string[]) => Parameter[] {
  let byName: Map<string, string> | undefined;
  return (names) => {
    byName ??= canAddParameters(tool, args) ? indexParameters(tool, args) : declaredParameters(tool);
    const found: Parameter[] = [];
    for (const name of byName.size > 0 ? names : []) {
      const argument = byName.get(name);
      if (argument !== undefined) found.push({ ...parameterOf(tool.input, args, argument), name });
    }
    return found;
  };
}

/** Whether a parameter takes an object or a list. */
export function isStructured({ types }: Parameter): boolean {
  return types.includes("object") || types.includes("array");
}

/** Whether a parameter takes a time, and so no id or cursor. */
export function isTime({ schema: { format = "", description = "" } }: Parameter): boolean {
  if (/^(?:date|unix)/.test(format)) return true;
  return /\b(?:date|time|timestamp|epoch)\b/i.test(description) && !/\bids?\b|cursor|token/i.test(description);
}

function pathOf({ properties = {} }: JsonSchema, argument: string): string[] {
  return Object.hasOwn(properties, argument) ? [argument] : argument.split(".");
}

/** A call can add parameters that its tool does not declare: the fields of an object, and a GraphQL query's variables. */
function canAddParameters({ input }: HttpTool, args: Args): boolean {
  return input.properties.variables !== undefined || Object.values(args).some(isRecord);
}

const declaredParameters = memoizeByObject((tool: HttpTool) => indexParameters(tool, {}));

/** Maps each normalized name that a parameter may go by to its argument. */
function indexParameters({ input, binding }: HttpTool, args: Args): Map<string, string> {
  const exact: [string, string][] = [];
  const loose: [string, string][] = [];
  const addFields = (holder: string[], view: SchemaView, value: unknown) => {
    const keys = new Set([...view.keys(), ...Object.keys(isRecord(value) ? value : {})]);
    for (const key of keys) {
      if (key.includes(".")) continue;
      const path = [...holder, key];
      loose.push([normalize(`${holder.at(-1)}${key}`), path.join(".")], [normalize(key), path.join(".")]);
      if (path.length < MAX_NESTING && CONTAINER.test(key)) {
        addFields(path, view.child(key), isRecord(value) ? getArgument(value, key) : undefined);
      }
    }
  };

  // A path's `{page}` or `{offset}` is as likely to name a thing as a position.
  const outside = new Map(binding.parameters.map((parameter) => [parameter.argument, parameter]));
  for (const [argument, { description = "" }] of Object.entries(input.properties)) {
    const parameter = outside.get(argument);
    if (parameter?.in === "path") continue;
    const name = parameter?.name ?? (binding.body ? wireName(binding.body, argument) : argument);
    exact.push([normalize(name), argument]);
    const described = DESCRIBED_AS.filter(([, pattern]) => pattern.test(description)).map(([usual]) => usual);
    for (const other of [...spellings(name, parameter?.in === "header"), ...described]) loose.push([other, argument]);
    if (!argument.includes(".") && (CONTAINER.test(name) || argument === binding.body?.argument)) {
      addFields([argument], cachedView(input).child(argument), getArgument(args, argument));
    }
  }
  // A GraphQL query declares its own variables.
  if (typeof args.query === "string" && input.properties.variables && typeof args.variables !== "string") {
    for (const [, name = ""] of args.query.matchAll(/\$(\w{1,64})\s{0,9}:/g)) {
      loose.push([normalize(name), `variables.${name}`]);
    }
  }
  return new Map([...loose.reverse(), ...exact]);
}
