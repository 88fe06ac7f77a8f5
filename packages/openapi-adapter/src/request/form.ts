import { FILE_PART, type HttpBody } from "@toolrail/schema-core/http";
import type { ApiDocument } from "../document/references.ts";
import { hasModernSchemas } from "../document/version.ts";
import type { Schemas } from "../schemas/convert.ts";
import { branchesOf } from "../schemas/flatten.ts";
import { defined, type Json, recordOf, textOf, textsOf, unlessEmpty } from "../values.ts";
import { isMediaType, kindOf, type Media, MULTIPART } from "./media.ts";
import { serializationOf } from "./parameters.ts";

/** Returns a form's schema, with file fields in the shape that callers pass, and the encoding of each field. */
export function readForm(
  media: Media,
  api: ApiDocument,
  schemas: Schemas,
): { schema: unknown } & Pick<HttpBody, "encoding"> {
  const declared = recordOf(media.entry.encoding);
  const files = new Set<string>();
  const flatten = (raw: unknown) => schemas.flatten(raw).schema;
  // From OpenAPI 3.1 on, a part whose schema has no type is binary.
  const isBytesUnlessTyped = hasModernSchemas(api.root);

  const isFile = (schema: Json, name: string) => {
    if (schema.format === "binary" || (schema.contentMediaType && !schema.contentEncoding)) return true;
    const isBlank = !["type", "enum", "const", "anyOf", "oneOf"].some((keyword) => keyword in schema);
    return isBytesUnlessTyped && isBlank && kindOf(textOf(recordOf(declared[name]).contentType)) !== "json";
  };
  const asField = (name: string, raw: unknown): unknown => {
    const schema = flatten(raw);
    const isList = textsOf(schema.type).includes("array") && schema.items !== undefined;
    if (schema.readOnly === true || !isFile(isList ? flatten(schema.items) : schema, name)) return raw;
    files.add(name);
    return isList
      ? { ...schema, items: FILE_PART }
      : { ...FILE_PART, description: schema.description ?? FILE_PART.description };
  };
  const withFiles = (schema: Json): Json => {
    const fields = Object.entries(recordOf(schema.properties)).map(([name, raw]) => [name, asField(name, raw)]);
    return fields.length > 0 ? { ...schema, properties: Object.fromEntries(fields) } : schema;
  };

  const given = media.entry.schema ?? { type: "object" };
  // A multipart body that is declared as plain binary names no part. Such servers nearly always expect `file`.
  const isLoneFile = media.kind === "multipart" && flatten(given).format === "binary";
  const written = isLoneFile ? { properties: { file: given }, required: ["file"] } : given;
  const withAllFiles = (): unknown => {
    const own = withFiles(flatten(written));
    const branches = branchesOf(own).map((branch) => withFiles(flatten(branch)));
    return files.size > 0 ? defined({ ...own, oneOf: undefined, anyOf: unlessEmpty(branches) }) : written;
  };
  const schema = media.kind === "multipart" ? withAllFiles() : written;
  const encodings = [...new Set([...Object.keys(declared), ...files])].flatMap((name) => {
    const encoding = unlessEmpty(encodingOf(recordOf(declared[name]), files.has(name)));
    return encoding ? [[name, encoding] as const] : [];
  });
  return { schema, encoding: unlessEmpty(Object.fromEntries(encodings)) };
}

/**
 * The fields that can take a file, in a body that is offered as a multipart form beside a preferred type. A generator
 * that has one schema for the request and the reply gives such a field as the URL that a read shows.
 */
export function findUploadFields(content: unknown, api: ApiDocument, schemas: Schemas): string[] {
  const { schema } = recordOf(api.follow(recordOf(api.follow(content))[MULTIPART]));
  const fields = schema === undefined ? {} : recordOf(schemas.flatten(schema).schema.properties);
  return Object.keys(fields).filter((name) => {
    const { format, readOnly } = schemas.flatten(fields[name]).schema;
    return readOnly !== true && (format === "binary" || format === "uri");
  });
}

function encodingOf(declared: Json, isFile: boolean) {
  const type = textOf(declared.contentType);
  return defined({
    ...(!isFile && serializationOf(declared, "query")),
    // A list or a wildcard leaves the choice to the caller.
    media_type: isMediaType(type) && !/[*,]/.test(type) ? type : undefined,
    file: isFile || undefined,
  });
}
