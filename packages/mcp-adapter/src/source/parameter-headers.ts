import { isRecord } from "@toolrail/error-shape";

/** The `Mcp-Param-*` headers that repeat the arguments which a schema marks with `x-mcp-header`. */
export function parameterHeaders(schema: unknown, value: unknown): Record<string, string> {
  if (!isRecord(schema) || value === undefined || value === null) return {};
  if (isRecord(value)) {
    const properties = Object.entries(isRecord(schema.properties) ? schema.properties : {});
    return Object.assign({}, ...properties.map(([name, property]) => parameterHeaders(property, value[name])));
  }
  const name = schema["x-mcp-header"];
  if (typeof name !== "string" || !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || Array.isArray(value)) return {};
  const text = String(value);
  const isPlain = /^[\t -~]+$/.test(text) && text === text.trim() && !/^=\?base64\?.*\?=$/.test(text);
  return { [`Mcp-Param-${name}`]: isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=` };
}
