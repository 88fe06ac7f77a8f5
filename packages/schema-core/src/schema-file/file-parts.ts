import type { JsonSchema } from "@toolrail/error-shape";
import { isHttp } from "../http-binding.ts";
import type { Tool } from "../tool.ts";

/** The schema of an argument that is a file in a multipart body. */
export const FILE_PART: JsonSchema = {
  type: "object",
  description: "A file: give its content as text or as base64",
  properties: {
    filename: { type: "string" },
    text: { type: "string" },
    base64: { type: "string" },
    content_type: { type: "string" },
  },
  required: ["filename"],
  oneOf: [{ required: ["text"] }, { required: ["base64"] }],
  additionalProperties: false,
};

/** Makes a file part of each field of a multipart body that has `format: binary`, or is a list of such values. */
export function withFileParts(tool: Tool): Tool {
  if (!isHttp(tool)) return tool;
  const { body, parameters } = tool.binding;
  if (!body || body.argument || !/^multipart\//i.test(body.media_type)) return tool;
  const properties = { ...tool.input.properties };
  const encoding = { ...body.encoding };
  for (const [argument, schema] of Object.entries(properties)) {
    const isList = schema.items?.format === "binary";
    if ((!isList && schema.format !== "binary") || parameters.some((each) => each.argument === argument)) continue;
    const description = schema.description ?? FILE_PART.description;
    properties[argument] = isList ? { ...schema, items: FILE_PART } : { ...FILE_PART, description };
    const name = body.renamed?.[argument] ?? argument;
    encoding[name] = { ...encoding[name], file: true };
  }
  if (Object.keys(encoding).length === 0) return tool;
  const binding = { ...tool.binding, body: { ...body, encoding } };
  return { ...tool, input: { ...tool.input, properties }, binding };
}
