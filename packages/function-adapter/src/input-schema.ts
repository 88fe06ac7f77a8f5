import { inputJsonSchema, isRecord, type StandardSchema } from "@toolrail/error-shape";
import type { InputSchema } from "@toolrail/schema-core";
import { type ConversionConfig, toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";

/** Valibot's converter leaves out the difference between an object that keeps unknown keys and one that drops them. */
const VALIBOT: ConversionConfig = {
  typeMode: "input",
  errorMode: "ignore",
  overrideSchema: ({ valibotSchema: { type }, jsonSchema }) => {
    if (type === "date") return { ...jsonSchema, type: "string", format: "date-time" };
    if (type === "object") return { ...jsonSchema, additionalProperties: false };
    if (type !== "intersect") return undefined;
    // Each part would refuse the other's keys.
    return { ...jsonSchema, allOf: jsonSchema.allOf?.map((part) => ({ ...Object(part), additionalProperties: true })) };
  },
};

/**
 * Converts an object schema to JSON Schema, or returns undefined for anything else. Rules that JSON Schema cannot
 * express are checked by the schema's own library before each run.
 */
export function toInputSchema(input: StandardSchema): InputSchema | undefined {
  if (!input?.["~standard"]) return undefined;
  const { $schema: _, ...schema } = Object(
    input["~standard"].vendor === "valibot"
      ? toJsonSchema(input as GenericSchema, VALIBOT)
      : refuseUnknownKeys(inputJsonSchema(input)),
  );
  return schema.type === "object" ? { properties: {}, ...schema } : undefined;
}

/** An object schema drops a key that it does not know, so a misspelt argument would be lost in silence. */
function refuseUnknownKeys(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(refuseUnknownKeys);
  if (!isRecord(schema)) return schema;
  const closed = { ...schema };
  for (const key of ["items", "prefixItems", "anyOf", "oneOf"])
    if (key in schema) closed[key] = refuseUnknownKeys(schema[key]);
  if (!isRecord(schema.properties)) return closed;
  const fields = Object.entries(schema.properties).map(([name, field]) => [name, refuseUnknownKeys(field)]);
  return { additionalProperties: false, ...closed, properties: Object.fromEntries(fields) };
}
