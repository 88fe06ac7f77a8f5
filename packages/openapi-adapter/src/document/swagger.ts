import { isRecord } from "@toolrail/error-shape";
import { FORM, kindOf, MULTIPART } from "../request/media.ts";
import { defined, type Json, recordOf, textOf, textsOf } from "../values.ts";
import type { Operation, Parameter } from "./operations.ts";
import type { ApiDocument } from "./references.ts";
import { isSwagger } from "./version.ts";

// Converts Swagger 2.0 constructs to OpenAPI 3. They are accepted in later documents too, where authors use them by
// mistake.

export type Warn = (message: string) => void;

const STYLES = new Map([
  ["ssv", "spaceDelimited"],
  ["tsv", "tabDelimited"],
  ["pipes", "pipeDelimited"],
]);

/** Converts a parameter with inline schema keywords to one with a `schema` and a `style`. */
export function upgradeParameter(parameter: Json, warn: Warn): Json {
  if (parameter.schema !== undefined || parameter.content !== undefined) return parameter;
  const upgraded = { ...parameter, schema: parameter };
  if (parameter.type !== "array") return upgraded;
  const format = textOf(parameter.collectionFormat).toLowerCase() || "csv";
  const name = textOf(parameter.name);
  if (!["csv", "multi", ...STYLES.keys()].includes(format)) {
    warn(`the collectionFormat ${format} of ${name} is unknown, so its items are joined with commas`);
  }
  if (recordOf(parameter.items).type === "array") warn(`the format of the lists inside ${name} is not carried over`);
  return { style: STYLES.get(format), explode: format === "multi", ...upgraded };
}

/** The request body that `body` or `formData` parameters describe, if there are any. */
export function upgradeBody(
  parameters: Parameter[],
  operation: Operation,
  api: ApiDocument,
  warn: Warn,
): Json | undefined {
  const consumes = textsOf(operation.own.consumes ?? api.root.consumes);
  const bodies = parameters.filter((parameter) => parameter.in === "body");
  const fields = parameters.filter((parameter) => parameter.in === "formdata");
  const body = bodies.at(-1)?.spec;
  if (!body)
    return fields.length > 0
      ? formBody(
          fields.map(({ spec }) => spec),
          consumes,
        )
      : undefined;

  const lost = [...bodies.slice(0, -1), ...fields].map(({ name }) => name);
  if (lost.length > 0) warn(`a request has only one body, so these are not carried over: ${lost.join(", ")}`);
  const content = contentOf(consumes.length > 0 ? consumes : ["*/*"], body.schema ?? { type: "object" });
  return { description: body.description, required: body.required, content };
}

function formBody(fields: Json[], consumes: string[]): Json {
  const kinds = consumes.map(kindOf);
  const hasFile = fields.some(({ type, items }) => type === "file" || recordOf(items).type === "file");
  const isMultipart = hasFile || (kinds.includes("multipart") && !kinds.includes("form"));
  const byName = (pick: (field: Json) => unknown) =>
    Object.fromEntries(fields.map((field) => [textOf(field.name), pick(field)]));
  const required = fields.filter((field) => field.required === true).map(({ name }) => textOf(name));
  const media = {
    schema: { type: "object", properties: byName(({ schema }) => schema), required },
    encoding: byName(({ style, explode }) => defined({ style, explode })),
  };
  return { required: required.length > 0, content: { [isMultipart ? MULTIPART : FORM]: media } };
}

/** A response's media types, each with its schema. */
export function responseContent(response: Json, operation: Operation, api: ApiDocument): Json {
  if (isRecord(response.content) || !(isSwagger(api.root) || response.schema)) return recordOf(response.content);
  const produces = textsOf(operation.own.produces ?? api.root.produces);
  return contentOf(produces.length > 0 || !response.schema ? produces : ["*/*"], response.schema);
}

/** `host`, `basePath` and `schemes` as servers. What they leave out is relative to the document's address. */
export function upgradeServers(root: Json): Json[] {
  const path = textOf(root.basePath).replace(/^\/*/, "/");
  const host = textOf(root.host).replace(/^https?:\/\/|\/$/gi, "");
  if (!host) return [{ url: path }];
  const schemes = textsOf(root.schemes).map((scheme) => `${scheme}:`);
  return (schemes.length > 0 ? schemes : [""]).map((scheme) => ({ url: `${scheme}//${host}${path}` }));
}

const contentOf = (types: string[], schema: unknown) => Object.fromEntries(types.map((type) => [type, { schema }]));
