import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import { parseJson } from "@toolrail/schema-core";
import { LIMITS } from "../limits.ts";
import type { Parameter } from "../read/format.ts";
import type { Lists } from "../read/lists.ts";

const TYPES = ["string", "number", "integer", "boolean", "array", "object"];
const FROM_LIST = /\{\{(\w+):(\w+)\}\}/g;
const BOUNDS: Record<string, [min: string, max: string]> = {
  string: ["minLength", "maxLength"],
  number: ["minimum", "maximum"],
  integer: ["minimum", "maximum"],
  array: ["minItems", "maxItems"],
};

/** What a parameter's `z` says. `lacks` names the absent lists that its values come from. */
export type Rule = { schema: JsonSchema; isOptional: boolean; default?: unknown; lacks: string[] };

export function toRule({ z, description }: Parameter, lists: Lists): Rule {
  const [primitive, listed] = splitCall(z.primitive);
  const options = new Map(z.options.map(splitCall));
  const written = primitive === "enum" ? listed || (options.get("values") ?? "") : "";
  const lacks = [...written.matchAll(FROM_LIST)].flatMap(([, list = ""]) => (Object.hasOwn(lists, list) ? [] : list));
  const values = lacks.length > 0 ? [] : enumValues(written, lists);
  const type = TYPES.includes(primitive) ? primitive : "string";
  const text = description ?? z.description;
  const schema: JsonSchema = {
    type,
    ...(text && { description: text }),
    ...(values.length > 0 ? { enum: values } : constraints(type, options)),
  };
  const fallback = options.get("default");
  return {
    schema,
    isOptional: options.has("optional") || options.has("default"),
    ...(fallback && { default: asDeclared(unquoted(fallback), schema) }),
    lacks,
  };
}

/** Converts a value to the type that its schema declares, if it can be parsed as that type. */
export function asDeclared(value: unknown, { type }: JsonSchema): unknown {
  if (type === "string") return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
  if (typeof value !== "string") return value;
  try {
    const parsed = parseJson(value);
    return type === "array" ? [parsed].flat() : parsed;
  } catch {
    return type === "array" ? value.split(",") : value;
  }
}

/** The outline of a reply, from FlowMCP's dialect of JSON Schema. */
export function toOutline(written: unknown): JsonSchema {
  const { type, description, properties, items, nullable } = isRecord(written) ? written : {};
  return {
    ...(typeof type === "string" && TYPES.includes(type) && { type: nullable ? [type, "null"] : type }),
    ...(typeof description === "string" && { description }),
    ...(isRecord(properties) && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, child]) => [name, toOutline(child)])),
    }),
    ...(isRecord(items) && { items: toOutline(items) }),
  };
}

/** `min(1)` as `min` and `1`. */
function splitCall(text: string): [name: string, inside: string] {
  const [, name = "", inside = ""] = /^(\w+)\((.*)\)$/s.exec(text.trim()) ?? [];
  return [name.toLowerCase(), inside.trim()];
}

const unquoted = (text: string) => text.replace(/^(["'])(.*)\1$/s, "$2");

function enumValues(written: string, lists: Lists): string[] {
  if ((written.match(FROM_LIST)?.length ?? 0) > LIMITS.lists) throw new Error("one of its enums names too many lists");
  const values = [...new Set(written.split(",").map((value) => unquoted(value.trim())))].flatMap((value) => {
    const [[, list, field = ""] = []] = value.matchAll(FROM_LIST);
    return list ? (lists[list] ?? []).map((entry) => String(entry[field] ?? "")) : value;
  });
  const characters = values.reduce((sum, { length }) => sum + length, 0);
  if (characters > LIMITS.enumCharacters) throw new Error("one of its enums is too long");
  return [...new Set(values.filter(Boolean))];
}

function constraints(type: string, options: Map<string, string>): JsonSchema {
  const bound = (keyword: string | undefined, option: string) => {
    const value = Number.parseFloat(options.get(option) ?? options.get("length") ?? "");
    return keyword && Number.isFinite(value) && { [keyword]: value };
  };
  const [min, max] = BOUNDS[type] ?? [];
  const pattern = type === "string" && options.get("regex")?.replace(/^\/(.*)\/$/s, "$1");
  return { ...bound(min, "min"), ...bound(max, "max"), ...(pattern && { pattern }) };
}
