import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import { type HttpBody, isJsonPatch } from "@toolrail/schema-core/http";
import { type ApiDocument, UNRESOLVED } from "../document/references.ts";
import type { Schemas } from "../schemas/convert.ts";
import { defined, type Json, recordOf, textsOf, unlessEmpty } from "../values.ts";
import { findUploadFields, readForm } from "./form.ts";
import { isMediaType, type Media, preferredMedia } from "./media.ts";
import { type Input, sampleOf } from "./parameters.ts";
import { isMergePatch, otherPatchTypes, PATCH_OPERATIONS } from "./patch.ts";

/** A request body as arguments. */
export type Body = {
  wire: Omit<HttpBody, "argument" | "renamed">;
  inputs: Input[];
  /** Whether its one input is the whole body, and not a field. */
  isWhole: boolean;
  /** The fields that are required once any field is given. */
  together?: string[];
  /** What undeclared fields may hold, if they are allowed. */
  others?: JsonSchema | true;
  /** The annotations that show its subtypes. */
  subtypes?: { discriminator: unknown; "x-subtypes": unknown };
  /** Whether it is a patch, of which no field is required. */
  isPartial?: boolean;
};

const JSON_LINES = /(nd-?json|jsonl)\s*(;|$)/i;
const BYTES = "application/octet-stream";

/** `isWholeObject` is given for a PATCH, and tells whether a schema describes the object and not the change to it. */
export function readBody(
  request: Json,
  api: ApiDocument,
  schemas: Schemas,
  isWholeObject?: (schema: unknown) => boolean,
): Body | undefined {
  const offered = preferredMedia(request.content, api);
  if (!offered) return undefined;
  const { schema: declared = {}, itemSchema } = offered.entry;
  const { schema: flat, source } = schemas.flatten(declared);
  const media = concrete(offered, flat);
  const wire = defined({ media_type: media.type, required: request.required === true || undefined });
  const notes = { description: request.description, example: sampleOf(media.entry, api) };

  if (itemSchema && JSON_LINES.test(media.type)) {
    return whole(wire, schemas.argument({ type: "array", items: itemSchema }, notes), request.required !== false);
  }
  if (isBytes(media, flat)) {
    const schema = schemas.argument({ type: "string" }, { description: `The bytes of ${media.type}, in base64` });
    return whole({ ...wire, binary: true }, { ...schema, contentEncoding: "base64" }, request.required !== false);
  }
  if (media.kind === "text" || media.kind === "binary") {
    const text = schemas.argument(textsOf(flat.type).includes("string") ? declared : { type: "string" }, notes);
    return whole(wire, { ...text, contentMediaType: media.type }, request.required !== false);
  }

  const form = media.kind === "json" ? undefined : readForm(media, api, schemas);
  const types = isWholeObject ? Object.keys(recordOf(api.follow(request.content))).filter(isMediaType) : [];
  const alternatives = unlessEmpty(otherPatchTypes(types, media.type));
  const uploads = media.kind === "multipart" ? undefined : unlessEmpty(findUploadFields(request.content, api, schemas));
  const structured = defined({ ...wire, encoding: form?.encoding, alternatives, uploads });
  const schema = schemas.argument(form?.schema ?? declared, notes);
  const isList = textsOf(flat.type).includes("array");
  // Some generators describe the class that holds a JSON Patch's operations, though the list itself is sent.
  const isWrapper = /^(contractResolver,)?operations$/.test(
    Object.keys(schema.properties ?? {})
      .toSorted()
      .join(),
  );
  if (types.some(isJsonPatch) && (isWrapper || (isJsonPatch(media.type) && !isList && !isPlainObject(schema)))) {
    return whole({ ...wire, media_type: types.find(isJsonPatch) ?? media.type }, PATCH_OPERATIONS, true);
  }
  const isPartial = isWholeObject && !isList && (isMergePatch(media.type) || isWholeObject(declared));
  if (!isPlainObject(schema)) {
    const isNeeded = request.required === true || (request.required !== false && schema.required !== undefined);
    const takesList = alternatives?.some(isJsonPatch) && schema.type === "object";
    const description = "An object of the fields to change, or a list of JSON Patch operations";
    const either = { ...schema, ...PATCH_OPERATIONS, type: ["object", "array"], description };
    return { ...whole(structured, takesList ? either : schema, isNeeded), isPartial };
  }
  const fields = fieldsOf(isPartial ? { ...schema, required: [] } : schema, request.required === false, (field) =>
    schemas.withType(field),
  );
  // A discriminator on a base schema means that the fields of its subtypes may be sent too.
  const isOpen =
    recordOf(source?.raw ?? declared).discriminator !== undefined || UNRESOLVED in flat || schema.patternProperties;
  const others = schema.additionalProperties || (isOpen ? true : undefined);
  const subtypes = { discriminator: schema.discriminator, "x-subtypes": schema["x-subtypes"] };
  return { wire: structured, isWhole: false, ...fields, others, subtypes, isPartial };
}

function whole(wire: Body["wire"], schema: JsonSchema, required: boolean): Body {
  return { wire, isWhole: true, inputs: [{ name: "body", in: "body", schema, required }] };
}

function fieldsOf(schema: JsonSchema, isOptional: boolean, show: (field: JsonSchema) => JsonSchema) {
  const { properties = {}, required = [] } = schema;
  const needed = new Set(isOptional ? [] : required);
  const inputs = [...new Set([...Object.keys(properties), ...required])].map(
    (name): Input => ({
      name,
      in: "body",
      schema: Object.hasOwn(properties, name) ? show(properties[name] ?? {}) : {},
      required: needed.has(name),
    }),
  );
  return { inputs, together: isOptional ? required : [] };
}

/** A wildcard cannot be sent as a Content-Type, so the schema picks one. */
function concrete(media: Media, schema: Json): Media {
  if (!media.type.includes("*")) return media;
  const isString = textsOf(schema.type).includes("string");
  const isStructured = !isString && ["type", "anyOf", "oneOf"].some((keyword) => keyword in schema);
  if (media.kind === "wildcard" && (isStructured || /json/i.test(media.type))) {
    return { ...media, type: "application/json", kind: "json" };
  }
  const isText = media.kind === "text" || (media.kind === "wildcard" && isString && schema.format !== "binary");
  return isText ? { ...media, type: "text/plain", kind: "text" } : { ...media, type: BYTES, kind: "binary" };
}

function isBytes({ kind, type }: Media, schema: Json): boolean {
  if (kind === "text" || kind === "multipart") return false;
  if (schema.format === "binary") return true;
  return kind === "binary" && (schema.type === undefined || /^(image|audio|video)\/|octet-stream|pdf|zip/i.test(type));
}

function isPlainObject({ type, properties, anyOf, oneOf }: JsonSchema): boolean {
  const isObject = [type].flat().every((name) => name === "object" || name === "null");
  return isObject && !anyOf && !oneOf && isRecord(properties) && Object.keys(properties).length > 0;
}
