import type { InputSchema } from "@toolrail/schema-core";
import { type ConversionConfig, toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";

/** `v.object` drops a key that it does not know, so a misspelt argument would be lost in silence. */
const refuseUnknownKeys: ConversionConfig["overrideSchema"] = ({ valibotSchema: { type }, jsonSchema }) => {
  if (type === "object") return { ...jsonSchema, additionalProperties: false };
  if (type !== "intersect") return undefined;
  // Each part would refuse the other's keys.
  return { ...jsonSchema, allOf: jsonSchema.allOf?.map((part) => ({ ...Object(part), additionalProperties: true })) };
};

/**
 * Converts a valibot object to JSON Schema, or returns undefined for other types. Rules that JSON Schema cannot
 * express, such as `v.check`, are checked by valibot before each run.
 */
export function toInputSchema(input: GenericSchema): InputSchema | undefined {
  const config = { typeMode: "input", errorMode: "ignore", overrideSchema: refuseUnknownKeys } as const;
  const { $schema: _, ...schema } = toJsonSchema(input, config);
  return schema.type === "object" ? ({ properties: {}, ...schema } as InputSchema) : undefined;
}
