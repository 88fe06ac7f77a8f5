import type { JsonSchema, Path } from "@toolrail/error-shape";
import { type HttpBody, type HttpParameter, type HttpTool, sharedBinding, variablesOf } from "../http-binding.ts";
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
  const params = readParams(entry);
  const argumentNames = nameArguments(params);
  const inputs = params.map((param, index) => ({ ...param, argument: argumentNames[index] ?? param.name }));

  const inPath = inputs.filter((input) => input.in === "path").map(({ name }) => name);
  const parameters = inputs.flatMap(({ argument, name, in: place }): HttpParameter[] =>
    place === "body" ? [] : [{ argument, name, in: place }],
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
    ...(entry.output && { output: checkedSchema(entry.output, ["output"]) }),
    ...(auth.length > 0 && { requires: auth.flatMap(variablesOf) }),
    binding: {
      ...sharedBinding(service),
      method: entry.method,
      base_url: service.base_url ?? "",
      path: entry.path,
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

function readParams({ params, path, method }: DeclaredTool): { name: string; in: Place; schema: JsonSchema }[] {
  const inPath = [...path.matchAll(/\{([^}]*)\}/g)].map(([, name = ""]) => name);
  const missing = inPath.find((name) => !Object.hasOwn(params, name));
  if (missing !== undefined) throw new EntryError(["path"], `names {${missing}}, which is not in params`);
  const usual = ["GET", "HEAD", "OPTIONS", "DELETE"].includes(method) ? "query" : "body";

  return Object.entries(params).map(([name, { in: typed, ...schema }]) => {
    const implied = inPath.includes(name) ? "path" : usual;
    const place = PLACES.find((known) => known === String(typed ?? implied).toLowerCase());
    const where = ["params", name];
    if (!place) throw new EntryError([...where, "in"], `must be one of ${PLACES.join(", ")}`);
    if ((place === "path") !== inPath.includes(name)) {
      throw new EntryError([...where, "in"], "must be path exactly when the path names this parameter");
    }
    return { name, in: place, schema: checkedSchema(schema, where) };
  });
}

export function checkedSchema(schema: JsonSchema, path: Path): JsonSchema {
  try {
    return typedSchema(schema);
  } catch (error) {
    throw new EntryError(path, (error as Error).message);
  }
}
