import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import { checkArguments } from "./arguments/check.ts";
import { variablesOf } from "./auth.ts";
import { isHttp } from "./http-binding.ts";
import type { Credentials } from "./interfaces.ts";
import { memoizeByObject } from "./memoize.ts";
import { mapSubschemas } from "./subschemas.ts";
import type { Args, InputSchema, Pin, Tool } from "./tool.ts";

/** The arguments that a tool's executor takes, concealed ones included. */
export function wholeInput(tool: Tool): InputSchema {
  return tool.concealed?.input ?? tool.input;
}

/** The names of the arguments that a caller can neither see nor set. */
export function concealedArguments(tool: Tool): string[] {
  return tool.concealed?.names ?? [];
}

/** The variables whose values a tool's pins send. They are credentials. */
export function pinnedVariables(tool: Tool): string[] {
  return Object.values(tool.concealed?.pins ?? {}).flatMap((pin) => ("env" in pin ? pin.env : []));
}

/** Every variable that running a tool may read: required and optional credentials, pins, and values to mask. */
export const credentialVariables = memoizeByObject((tool: Tool): readonly string[] => {
  const auth = isHttp(tool) ? tool.binding.auth.flatMap(variablesOf) : [];
  return [...new Set([...auth, ...(tool.requires ?? []), ...pinnedVariables(tool), ...(tool.masked ?? [])])];
});

/** The pinned values that must not come back from a tool. An API can show in one reply what it was sent in another. */
export function pinnedSecrets(tool: Tool, credentials: Credentials): string[] {
  const variables = new Set([...pinnedVariables(tool), ...(tool.masked ?? [])]);
  return [...variables].flatMap((variable) => credentials(variable)?.trim() || []);
}

/** A copy of `tool` with some arguments hidden from its caller. A hidden one keeps its default, if it has one. */
export function conceal(tool: Tool, given: Record<string, Pin>, hidden: readonly string[] = []): Tool {
  const names = [...Object.keys(given), ...hidden];
  if (names.length === 0) return tool;
  const { description, defaults = {}, examples, output, requires = [] } = tool;
  const defaulted = hidden.filter((name) => Object.hasOwn(defaults, name));
  const pins = {
    ...Object.fromEntries(defaulted.map((name) => [name, { value: defaults[name] }])),
    ...tool.concealed?.pins,
    ...given,
  };
  const concealed = { input: wholeInput(tool), names: [...new Set([...concealedArguments(tool), ...names])], pins };
  const concealing = { ...tool, input: withoutArguments(tool.input, names), concealed };
  const variables = pinnedVariables(concealing);
  return {
    ...concealing,
    // An operation with no summary is described by its path.
    description: names.reduce((text, name) => text.replaceAll(`{${name}}`, "…"), description),
    ...(output?.properties && { output: { ...output, ...withoutFields(output, names) } }),
    ...(tool.defaults && { defaults: without(defaults, names) }),
    ...(examples && { examples: examples.map((example) => without(example, names)) }),
    ...(variables.length > 0 && { requires: [...new Set([...requires, ...variables])] }),
  };
}

/** A copy of `tool` with every argument visible. Inverses and read-backs need it, to reach the same object as their write. */
export function reveal(tool: Tool): Tool {
  if (!tool.concealed) return tool;
  const { input, pins } = tool.concealed;
  const { dependentRequired: _, required = [], ...rest } = input;
  return { ...tool, input: { ...rest, required: required.filter((name) => !Object.hasOwn(pins, name)) } };
}

/** Checks values for some of a tool's arguments, as `checkArguments` does for all of them. */
export function checkPinned(tool: Tool, values: Args): ReturnType<typeof checkArguments> {
  const { properties, $defs } = wholeInput(tool);
  const own = Object.entries(properties).filter(([name]) => Object.hasOwn(values, name));
  return checkArguments(
    { input: { type: "object", properties: Object.fromEntries(own), ...($defs && { $defs }) }, binding: tool.binding },
    values,
  );
}

function without<Value>(record: Record<string, Value>, names: readonly string[]): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name)));
}

function withoutFields({ properties = {}, required = [] }: JsonSchema, names: string[]) {
  return { properties: without(properties, names), required: required.filter((name) => !names.includes(name)) };
}

function withoutArguments(input: InputSchema, names: string[]): InputSchema {
  const { type, properties, required, $defs = {}, patternProperties: _, ...rules } = input;
  // A rule across arguments that names a concealed one is left for the API to check.
  const kept = Object.entries(rules).filter(([, rule]) => {
    const text = JSON.stringify(rule) ?? "";
    return !names.some((name) => text.includes(JSON.stringify(name)));
  });
  const shown: InputSchema = {
    type,
    ...withoutFields({ properties, required }, names),
    ...Object.fromEntries(kept),
    // An open body would let a caller send the same field under another spelling.
    additionalProperties: false,
  };
  const reached = definitionsReached(shown, $defs);
  return reached.length > 0 ? { ...shown, $defs: Object.fromEntries(reached) } : shown;
}

function definitionsReached(root: JsonSchema, definitions: Record<string, JsonSchema>): [string, JsonSchema][] {
  const names = new Set<string>();
  const visit = (schema: JsonSchema): JsonSchema => {
    if (typeof schema.$ref === "string") names.add(schema.$ref.split("/")[2] ?? "");
    return mapSubschemas(schema, visit);
  };
  visit(root);
  // Iterating over a Set also visits the items that are added meanwhile.
  for (const name of names) if (isRecord(definitions[name])) visit(definitions[name]);
  return Object.entries(definitions).filter(([name]) => names.has(name));
}
