import type { JsonSchema, Path } from "@toolrail/error-shape";
import { variablesOf } from "../auth.ts";
import { type HttpBody, type HttpParameter, type HttpTool, sharedBinding } from "../http-binding.ts";
import { nameArguments } from "../names.ts";
import { effectOf, type Tool } from "../tool.ts";
import { EntryError } from "./entry-error.ts";
import type { Service } from "./format.ts";
import { typedSchema } from "./json-schema.ts";
import type { DeclaredTool } from "./tool-formats.ts";

const PLACES = ["path", "query", "header", "cookie", "body"] as const;
type Place = (typeof PLACES)[number];

/** The tool that an entry with a method and a path describes. Throws `EntryError`. */
export function declaredToTool(name: string, entry: DeclaredTool, service: Service): HttpTool {
  const { path, placeholders } = readPathTemplate(entry.path);
  const params = readParams(
    entry,
    placeholders.map(({ name }) => name),
  );
  const argumentNames = nameArguments(params);
  const inputs = params.map((param, index) => ({ ...param, argument: argumentNames[index] ?? param.name }));

  const inPath = inputs.filter((input) => input.in === "path").map(({ name }) => name);
  const parameters = inputs.flatMap(({ argument, name, in: place }): HttpParameter[] =>
    place === "body" ? [] : [{ argument, name, in: place, ...placeholders.find((each) => each.name === name) }],
  );
  const fields = inputs.filter((input) => input.in === "body");
  const renamed = fields.filter(({ argument, name }) => argument !== name);
  const body: HttpBody = {
    media_type: entry.content_type ?? "application/json",
    required: true,
    ...(renamed.length > 0 && { renamed: Object.fromEntries(renamed.map(({ argument, name }) => [argument, name])) }),
  };
  const auth = service.auth ?? [];

  return {
    name,
    namespace: service.namespace,
    description: entry.description,
    effect: effectOf(entry.method),
    ...(entry.tags && { tags: entry.tags }),
    ...declaredInput(inputs, [...entry.required, ...inPath]),
    ...(inputs.length > 0 && { curated_arguments: argumentNames }),
    ...(entry.output && { output: checkedSchema(entry.output, ["output"]) }),
    ...(auth.length > 0 && { requires: auth.flatMap(variablesOf) }),
    binding: {
      ...sharedBinding(service),
      method: entry.method,
      base_url: service.base_url ?? "",
      path,
      parameters,
      ...(fields.length > 0 && { body }),
      auth,
    },
  };
}

/** The input that an entry's `params` and `required` describe. One with a default is never required. */
export function declaredInput(
  params: { name: string; argument: string; schema: JsonSchema }[],
  required: string[],
): Pick<Tool, "input" | "defaults"> {
  const [declared, asked] = [new Set(params.map(({ name }) => name)), new Set(required)];
  const undeclared = required.find((name) => !declared.has(name));
  if (undeclared) throw new EntryError(["required"], `names ${undeclared}, which is not in params`);
  const defaulted = params.filter(({ schema }) => schema.default !== undefined);
  const needed = params.filter(({ name, schema }) => asked.has(name) && schema.default === undefined);
  return {
    input: {
      type: "object",
      properties: Object.fromEntries(params.map(({ argument, schema }) => [argument, schema])),
      required: needed.map(({ argument }) => argument),
      additionalProperties: false,
    },
    ...(defaulted.length > 0 && {
      defaults: Object.fromEntries(defaulted.map(({ argument, schema }) => [argument, schema.default])),
    }),
  };
}

/** Splits a path that a person wrote from what its placeholders say. `{+name}` may fill several segments, or none. */
export function readPathTemplate(written: string) {
  const placeholders = [...written.matchAll(/\{(\+?)([^}]*)\}/g)].map(([, operator, name = ""]) => ({
    name,
    ...(operator && { allow_reserved: true, allow_empty: true }),
  }));
  return { path: written.replaceAll("{+", "{"), placeholders };
}

function readParams({ params, method }: DeclaredTool, inPath: string[]) {
  const missing = inPath.find((name) => !Object.hasOwn(params, name));
  if (missing !== undefined) throw new EntryError(["path"], `names {${missing}}, which is not in params`);
  return Object.entries(params).map(([name, { in: written, ...schema }]) => ({
    name,
    in: placeOf(name, written, inPath.includes(name), method),
    schema: checkedSchema(schema, ["params", name]),
  }));
}

/** Where a parameter goes: where its `in` says, or else where the path and the method imply. Throws `EntryError`. */
export function placeOf(name: string, written: unknown, isInPath: boolean, method: string): Place {
  const usual = ["GET", "HEAD", "OPTIONS", "DELETE"].includes(method) ? "query" : "body";
  const place = PLACES.find((known) => known === String(written ?? (isInPath ? "path" : usual)).toLowerCase());
  const where = ["params", name, "in"];
  if (!place) throw new EntryError(where, `must be one of ${PLACES.join(", ")}`);
  if ((place === "path") !== isInPath)
    throw new EntryError(where, "must be path exactly when the path names this parameter");
  return place;
}

export function checkedSchema(schema: JsonSchema, path: Path): JsonSchema {
  try {
    return typedSchema(schema);
  } catch (error) {
    throw new EntryError(path, (error as Error).message);
  }
}
