import { isRecord } from "@toolrail/error-shape";
import type { Tool } from "@toolrail/schema-core";
import { requireNamespace } from "./browse.ts";
import { findTool } from "./pipeline/find-tool.ts";
import type { RequestContext } from "./pipeline/types.ts";
import { visibilityFilter } from "./policy.ts";
import { cutToSize } from "./present/cut.ts";
import type { Result } from "./types.ts";

const MAX_TOOLS = 100_000;
/** A type loses its innermost levels until it is this short. */
const MAX_TYPE_LENGTH = 3000;
const MAX_DEPTH = 5;
/** Bounds the work on schemas that refer to each other many times. */
const MAX_NODES = 5000;

const PRIMITIVES = new Map(
  Object.entries({ string: "string", integer: "number", number: "number", boolean: "boolean", null: "null" }),
);
const ITEMS =
  "declare function items<Item = unknown>(tool: string, args?: object, pick?: (reply: never) => Item[]): AsyncIterable<Item>;";

/** One tool as the TypeScript signature of a script's `call`, or a namespace as a whole declaration file. */
export async function signatures(
  context: RequestContext,
  which: { tool: string } | { namespace: string },
): Promise<Result<string>> {
  if ("tool" in which) {
    const found = await findTool(context, which.tool);
    return found.ok ? cutToSize(context, { ok: true, data: toSignature(found.tool) }) : found;
  }
  const { namespace } = which;
  await requireNamespace(context.catalog, namespace);
  const tools = await context.catalog.list({ namespace, accept: visibilityFilter(context), limit: MAX_TOOLS });
  return { ok: true, data: [...tools.map(toSignature), ITEMS].join("\n") };
}

function toSignature({ name, description, effect, input, output }: Tool): string {
  const comment = `${description} (${effect})`.replace(/\s+/g, " ").replaceAll("*/", "*\\/");
  const args = `args${input.required?.length ? "" : "?"}: ${toCompactType(input)}`;
  return `/** ${comment} */\ndeclare function call(tool: ${JSON.stringify(name)}, ${args}): Promise<${toCompactType(output)}>;`;
}

function toCompactType(root: unknown): string {
  for (let depth = MAX_DEPTH; ; depth--) {
    const budget = { nodes: MAX_NODES };
    const type = toType(root, depth, root, budget);
    if (depth === 1 || (type.length <= MAX_TYPE_LENGTH && budget.nodes > 0)) return type;
  }
}

function toType(schema: unknown, depth: number, root: unknown, budget: { nodes: number }, refs: string[] = []): string {
  if (!isRecord(schema) || budget.nodes-- <= 0) return "unknown";
  const { $ref, properties, additionalProperties: rest, required } = schema;
  if (typeof $ref === "string")
    return refs.includes($ref) ? "unknown" : toType(resolve(root, $ref), depth, root, budget, [...refs, $ref]);
  const inner = (child: unknown, levels = 0) => toType(child, depth - levels, root, budget, refs);
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (Array.isArray(values))
    return join(
      values.map((value) => JSON.stringify(value)),
      "|",
    );

  function objectType(): string {
    const fields = Object.entries(isRecord(properties) ? properties : {});
    if (depth <= 0) return "object";
    if (fields.length === 0) return `Record<string, ${inner(rest, 1)}>`;
    const members = fields.map(([key, child]) => {
      const mark = Array.isArray(required) && required.includes(key) ? "" : "?";
      return `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key)}${mark}: ${inner(child, 1)}`;
    });
    return `{ ${members.join("; ")} }`;
  }

  const own = [schema.type ?? (properties ? "object" : schema.items ? "array" : [])].flat().map((type) => {
    if (type === "array") return `Array<${inner(schema.items)}>`;
    return type === "object" ? objectType() : (PRIMITIVES.get(String(type)) ?? "unknown");
  });
  const each = (list: unknown) => (Array.isArray(list) ? list.map((child) => inner(child)) : []);
  const parts = [join(own, "|"), join(each(schema.anyOf ?? schema.oneOf), "|"), ...each(schema.allOf)];
  const known = parts.filter((part) => part !== "unknown");
  return join(known.length > 1 ? known.map((part) => `(${part})`) : known, "&");
}

const join = (types: string[], operator: string) => [...new Set(types)].join(` ${operator} `) || "unknown";

function resolve(root: unknown, reference: string): unknown {
  const keys = reference.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys.slice(1).reduce((node, key) => (isRecord(node) ? node[key] : undefined), root);
}
