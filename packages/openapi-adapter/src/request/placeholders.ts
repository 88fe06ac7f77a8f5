import type { JsonSchema } from "@toolrail/error-shape";
import type { HttpParameter } from "@toolrail/schema-core/http";
import { defined, type Json, textOf } from "../values.ts";

/** What a path says of one of its parameters. `pattern` is a regular expression for the whole value. */
export type Placeholder = { name: string; isReserved?: boolean; isCatchAll?: boolean; pattern?: string };

const PATH_LIKE = /(path|prefix|folder|dir|directory)$/i;
const RESOURCE_NAME = /(^|[._])(name|parent|resource)(_\d+)?$/i;
const RESOURCE_FORMAT = /(^|[\s`"'])[a-z]+\/(\{\w+\}|\*)/i;

/**
 * Reads the text between a placeholder's braces, as URI templates and routers write it: `+name`, `name=shelves/*`,
 * `*path`, `proxy+`, `path:path`, `id:[0-9]+` or `id?`.
 */
export function readPlaceholder(text: string): Placeholder {
  const [, before, name = text, after = ""] = /^(\+|\*{1,2})?([^=:+*?]+?)([=:].*|[+*?]|\.{3})?$/s.exec(text) ?? [];
  if (after.startsWith("=") && /[*/]/.test(after)) {
    const parts = after.slice(1).split("/");
    const toPattern = (part: string) => (part === "**" ? ".+" : part === "*" ? "[^/]+" : part.replace(/\W/g, "[$&]"));
    return { name, pattern: `^${parts.map(toPattern).join("/")}$`, isCatchAll: after === "=**" };
  }
  const isCatchAll = before?.startsWith("*") || /^([+*]|\.{3}|: *(path|\.[*+]))$/.test(after);
  return { name, isReserved: before === "+", isCatchAll };
}

/** How a path parameter is escaped, and its schema with the pattern that keeps a value to this one endpoint. */
export function readPathValue(
  placeholder: Placeholder,
  spec: Json,
  schema: JsonSchema,
): { schema: JsonSchema; wire: Pick<HttpParameter, "allow_reserved" | "allow_slashes" | "allow_empty"> } {
  const { name, isReserved, isCatchAll, pattern = textOf(schema.pattern) } = placeholder;
  // A slash inside a character class is most often excluded by it, and is otherwise data, as in base64.
  const hasSegments = pattern.replace(/\[(\\.|[^\]\\])*\]/g, "").includes("/");
  const isResourceName =
    RESOURCE_NAME.test(name) && (pattern === ".+" || RESOURCE_FORMAT.test(textOf(schema.description)));
  const hasSlashes = isCatchAll || hasSegments || isResourceName || spec["x-multi-segment"] === true;
  const isEmptyDeclared =
    spec.required === false || spec.allowEmptyValue === true || schema.minLength === 0 || schema.default === "";
  const whole = hasSegments && !pattern.startsWith("^") && !pattern.endsWith("$") ? `^(?:${pattern})$` : pattern;
  return {
    schema: whole ? { ...schema, pattern: whole } : schema,
    wire: defined({
      allow_reserved: isReserved || spec["x-ms-skip-url-encoding"] === true || undefined,
      allow_slashes: hasSlashes || undefined,
      allow_empty: isCatchAll || isEmptyDeclared || PATH_LIKE.test(name) || undefined,
    }),
  };
}
