import { childOf, pointerSteps } from "./references.ts";
import { type Role, rewriteReferences, roleOf } from "./rewrite.ts";

// The base of a relative `$id`. It is never contacted.
const PLACEHOLDER_BASE = "https://nowhere.invalid/document";

/** A schema that has a name, and the JSON pointer to it. */
type Named = { schema: unknown; pointer: string };

/**
 * Rewrites each reference that names a schema by `$id` or `$anchor` as a JSON pointer. `isDynamic` says that the file
 * has a `$dynamicRef`, whose target depends on how it was reached.
 */
export function withPointers(file: unknown): { value: unknown; isDynamic: boolean } {
  const { named, bases, isDynamic } = collectIdentifiers(file);
  if (named.size === 0) return { value: file, isDynamic };
  const value = rewriteReferences(file, "object", (written, _, holder) => {
    const [address = "", fragment = ""] = resolve(written, bases.get(holder) ?? PLACEHOLDER_BASE)?.split("#") ?? [];
    if (!/^(\/|$)/.test(fragment)) return named.get(`${address}#${fragment}`)?.pointer ?? written;
    // Even inside a schema with an `$id`, authors write `#/components/…` to mean the document's root.
    const resource = named.get(address);
    const isInside = resource && pointerSteps(fragment).reduce(childOf, resource.schema) !== undefined;
    return isInside ? resource.pointer + fragment : written;
  });
  return { value, isDynamic };
}

function collectIdentifiers(file: unknown) {
  const named = new Map<string, Named>();
  const bases = new Map<unknown, string>();
  const path: string[] = [];
  let isDynamic = false;

  const name = (address: string, schema: unknown) => {
    const steps = path.map((step) => step.replace(/[~/%#]/g, (sign) => ESCAPES[sign] ?? sign));
    if (!named.has(address)) named.set(address, { schema, pointer: ["#", ...steps].join("/") });
  };
  const visit = (node: object, role: Role, outerBase: string) => {
    const { $id, $anchor, $dynamicAnchor, $dynamicRef, $ref }: Record<string, unknown> = { ...node };
    const ownBase = typeof $id === "string" && !$id.startsWith("#") && resolve($id, outerBase)?.split("#")[0];
    const base = ownBase || outerBase;
    if (ownBase) name(ownBase, node);
    for (const anchor of [$anchor, $dynamicAnchor]) if (typeof anchor === "string") name(`${base}#${anchor}`, node);
    if (base !== PLACEHOLDER_BASE && typeof $ref === "string") bases.set(node, base);
    isDynamic ||= typeof $dynamicRef === "string";
    for (const [key, child] of Object.entries(node)) {
      if (typeof child !== "object" || child === null) continue;
      const inner = roleOf(key, child, role);
      if (inner !== "object" && inner !== "names") continue;
      path.push(key);
      visit(child, inner, base);
      path.pop();
    }
  };
  if (typeof file === "object" && file !== null) visit(file, "object", PLACEHOLDER_BASE);
  return { named, bases, isDynamic };
}

const ESCAPES: Record<string, string> = { "~": "~0", "/": "~1", "%": "%25", "#": "%23" };

function resolve(written: string, base: string): string | undefined {
  // An `$id` such as `urn:pet` can be a base only for a fragment.
  if (written.startsWith("#")) return base + written;
  return URL.canParse(written, base) ? new URL(written, base).href : undefined;
}
