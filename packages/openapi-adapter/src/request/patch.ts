import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import { isJsonPatch } from "@toolrail/schema-core/http";
import type { Operation } from "../document/operations.ts";
import { type ApiDocument, ifReadable } from "../document/references.ts";
import type { Schemas } from "../schemas/convert.ts";
import { defined, type Json, listOf, memoize, recordOf, textsOf } from "../values.ts";
import { preferredMedia } from "./media.ts";

/** A JSON Patch, as RFC 6902 defines it. */
export const PATCH_OPERATIONS: JsonSchema = {
  type: "array",
  items: {
    type: "object",
    properties: {
      op: { enum: ["add", "remove", "replace", "move", "copy", "test"] },
      path: { type: "string" },
      from: { type: "string" },
      value: {},
    },
    required: ["op", "path"],
  },
};

export const isMergePatch = (type: string) => /merge-patch\+json/i.test(type);

/** The patch formats among the media types of a body, other than the chosen one, that can be written as JSON. */
export function otherPatchTypes(offered: string[], chosen: string): string[] {
  return offered.filter((type) => type !== chosen && (isJsonPatch(type) || /-patch\+(json|yaml)$/i.test(type)));
}

/**
 * Returns a function that tells whether a PATCH's schema is that of a whole object: one that a POST or PUT takes too, or
 * that a GET gives. Generators reuse such a schema, though a PATCH needs only the fields that change.
 */
export function createWholeObjectTest(operations: Operation[], api: ApiDocument, schemas: Schemas) {
  const follow = (value: unknown) => recordOf(api.follow(value));
  const schemaIn = (holder: Json) => preferredMedia(holder.content, api)?.entry.schema ?? holder.schema;
  const schemasOf = ({ method, own }: Operation) => {
    if (method === "GET") return [schemaIn(follow(follow(own.responses)["200"]))];
    const bodies = listOf(own.parameters)
      .map(follow)
      .filter((parameter) => parameter.in === "body");
    return [follow(own.requestBody), ...bodies].map(schemaIn);
  };
  // Inline copies of a schema are common, so schemas are compared by their required fields.
  const signatureOf = (raw: unknown) => textsOf(schemas.flatten(raw).schema.required).toSorted().join();
  const signaturesOf = (operation: Operation) => schemasOf(operation).filter(isRecord).map(signatureOf);
  const signatures = memoize(
    (all: Operation[]) =>
      new Set(
        all
          .filter(({ method }) => ["GET", "POST", "PUT"].includes(method))
          .flatMap((operation) => ifReadable(() => signaturesOf(operation)) ?? []),
      ),
  );
  return (raw: unknown) => signatures(operations).has(signatureOf(raw));
}

/**
 * Relaxes the schemas of a patch's arguments, and the definitions that they reach, so that any field may be left out.
 * In a merge patch any field may also be null, which removes it. A list's items are sent whole, and stay as they are.
 */
export function relaxForPatch(input: JsonSchema, names: string[], allowsNull: boolean): JsonSchema {
  const { properties = {}, $defs = {} } = input;
  const reached = new Set<string>();
  const relaxAll = (fields: Record<string, JsonSchema>) =>
    Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, relax(field)]));
  const relax = (schema: JsonSchema): JsonSchema => {
    if (schema.$ref) reached.add(schema.$ref.slice("#/$defs/".length));
    return defined({
      ...schema,
      required: undefined,
      oneOf: undefined,
      anyOf: (schema.oneOf ?? schema.anyOf)?.map(relax),
      properties: schema.properties && relaxAll(schema.properties),
      additionalProperties: isRecord(schema.additionalProperties)
        ? relax(schema.additionalProperties)
        : schema.additionalProperties,
      ...(allowsNull && {
        type: schema.type && [...new Set([schema.type, "null"].flat())],
        enum: schema.enum && [...new Set([...schema.enum, null])],
      }),
    });
  };
  const fields = relaxAll(Object.fromEntries(names.map((name) => [name, properties[name] ?? {}])));
  const definitions = { ...$defs };
  // A set visits what is added while it is being walked.
  for (const name of reached) definitions[name] = relax($defs[name] ?? {});
  return { ...input, properties: { ...properties, ...fields }, $defs: input.$defs && definitions };
}
