import { isRecord } from "@toolrail/error-shape";
import { isReference } from "./references.ts";

/** What a value is, as far as it matters for telling a reference from data that looks like one. */
export type Role = "object" | "names" | "examples" | "example" | "data";

const HOLDS_DATA = new Set(["example", "x-example", "x-examples", "default", "enum", "const"]);

// The keys of these are the author's own, so a property may be called `example` and a response `default`.
const HOLDS_NAMES = new Set(
  `properties patternProperties dependentSchemas $defs definitions schemas responses parameters requestBodies headers
   securitySchemes securityDefinitions pathItems mediaTypes encoding links callbacks webhooks`.split(/\s+/),
);

/** `value` with each reference changed. Whatever holds no changed reference is shared, not copied. */
export function rewriteReferences(
  value: unknown,
  role: Role,
  change: (reference: string, role: Role) => string,
): unknown {
  if (typeof value !== "object" || value === null || role === "data") return value;
  if (Array.isArray(value)) {
    if (role === "examples" || role === "example") return value;
    const items = value.map((item) => rewriteReferences(item, "object", change));
    return items.some((item, index) => item !== value[index]) ? items : value;
  }
  const changes: [string, unknown][] = [];
  for (const [key, child] of Object.entries(value)) {
    const isPointer = key === "$ref" && isReference(value);
    const changed = isPointer ? change(child, role) : rewriteReferences(child, roleOf(key, child, role), change);
    if (!Object.is(changed, child)) changes.push([key, changed]);
  }
  return changes.length > 0 ? { ...value, ...Object.fromEntries(changes) } : value;
}

function roleOf(key: string, child: unknown, parent: Role): Role {
  if (parent === "names") return "object";
  // Swagger 2.0 keys its examples by media type, and gives the data at once.
  if (parent === "examples") return key.includes("/") ? "data" : "example";
  if (parent === "example" || HOLDS_DATA.has(key)) return "data";
  if (key === "examples") return "examples";
  return HOLDS_NAMES.has(key) && isRecord(child) ? "names" : "object";
}
