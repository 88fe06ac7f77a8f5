import { valueAt } from "@toolrail/error-shape";
import { parseDocument } from "@toolrail/schema-core";
import { invalidFile } from "@toolrail/schema-core/files";
import {
  buildASTSchema,
  buildClientSchema,
  GraphQLError,
  type GraphQLSchema,
  type IntrospectionQuery,
  parse,
  printSchema,
} from "graphql";
import { findIntrospection } from "../recognize.ts";

// Servers publish schemas that break minor rules, or that use directives which they do not declare.
const LENIENT = { assumeValid: true };

/** Reads SDL, an introspection result or a stored copy. Throws `INVALID_FILE`. */
export async function parseSchema(text: string, file: string): Promise<GraphQLSchema> {
  const isJson = /^\s*\{\s*"/.test(text);
  return schemaFromValue(isJson ? (await parseDocument(text, file)).value : { sdl: text }, file);
}

export function schemaFromValue(value: unknown, file: string): GraphQLSchema {
  const [sdl, __schema] = [valueAt(value, ["sdl"]), findIntrospection(value)];
  let schema: GraphQLSchema | undefined;
  try {
    if (typeof sdl === "string") schema = buildASTSchema(parse(sdl, { noLocation: true }), LENIENT);
    else if (__schema) schema = buildClientSchema({ __schema } as unknown as IntrospectionQuery, LENIENT);
  } catch (error) {
    throw invalidFile({ file, ...describeError(error) });
  }
  if (schema?.getQueryType() || schema?.getMutationType()) return schema;
  const message =
    "is not a GraphQL schema with a Query type. A file of operations goes under operations in a schema file";
  throw invalidFile({ file, message });
}

/** The catalog stores JSON, and SDL is a quarter of the size of an introspection result. */
export const toStoredCopy = (schema: GraphQLSchema) => JSON.stringify({ sdl: printSchema(schema) });

export function describeError(error: unknown): { message: string; line?: number } {
  if (error instanceof RangeError) return { message: "is nested too deeply" };
  const line = error instanceof GraphQLError ? error.locations?.[0]?.line : undefined;
  return { message: (error as Error).message, ...(line && { line }) };
}
