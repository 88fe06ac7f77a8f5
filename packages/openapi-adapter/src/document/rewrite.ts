import { isRecord } from "@toolrail/error-shape";
import type { Json } from "../values.ts";

/**
 * The kind of position that a value has in a document. It distinguishes a real `$ref` from data that looks like one.
 */
export type Role = "object" | "names" | "examples" | "example" | "data";

const HOLDS_DATA = new Set(["example", "x-example", "x-examples", "default", "enum", "const"]);

// The keys of these are the author's own, so a property may be called `example` and a response `default`.
const HOLDS_NAMES = new Set(
  `properties patternProperties dependentSchemas $defs definitions schemas responses parameters requestBodies headers
   securitySchemes securityDefinitions pathItems mediaTypes encoding links callbacks webhooks`.split(/\s+/),
);

/** Applies `change` to each reference in `value`. Parts with no changed reference are shared, not copied. */
export function rewriteReferences(
  value: unknown,
  role: Role,
  change: (reference: string, role: Role, holder: object) => string,
): unknown {
  if (typeof value !== "object" || value === null || role === "data") return value;
  if (Array.isArray(value)) {
    if (role === "examples" || role === "example") return value;
    const items = value.map((item) => rewriteReferences(item, "object", change));
    return items.some((item, index) => item !== value[index]) ? items : value;
  }
  let copy: Json | undefined;
  for (const key of Object.keys(value)) {
    const child = (value as Json)[key];
    const isPointer = key === "$ref" && typeof child === "string";
    if (!isPointer && typeof child !== "object") continue;
    const changed = isPointer ? change(child, role, value) : rewriteReferences(child, roleOf(key, child, role), change);
    if (changed === child) continue;
    copy ??= { ...value };
    copy[key] = changed;
  }
  return copy ?? value;
}

export function roleOf(key: string, child: unknown, parent: Role): Role {
  if (parent === "names") return "object";
  // Swagger 2.0 keys its examples by media type, and the value is the data itself.
  if (parent === "examples") return key.includes("/") ? "data" : "example";
  if (parent === "example" || HOLDS_DATA.has(key)) return "data";
  if (key === "examples") return "examples";
  return HOLDS_NAMES.has(key) && isRecord(child) ? "names" : "object";
}
