import { childOf, pointerSteps } from "./references.ts";
import { type Role, rewriteReferences, roleOf } from "./rewrite.ts";

// The base of a relative `$id`. It is never contacted.
const NOWHERE = "https://nowhere.invalid/document";

/** A schema that has a name, and the JSON pointer to it. */
type Named = { schema: unknown; pointer: string };

/**
 * One file's content, with a JSON pointer for each reference that names a schema in it by `$id` or `$anchor`.
 * `isDynamic` says that it has a `$dynamicRef`, whose target depends on the way to it.
 */
export function withPointers(file: unknown): { value: unknown; isDynamic: boolean } {
  const { named, bases, isDynamic } = survey(file);
  if (named.size === 0) return { value: file, isDynamic };
  const value = rewriteReferences(file, "object", (written, _, holder) => {
    const [address = "", fragment = ""] = resolve(written, bases.get(holder) ?? NOWHERE)?.split("#") ?? [];
    if (!/^(\/|$)/.test(fragment)) return named.get(`${address}#${fragment}`)?.pointer ?? written;
    // Beside an `$id`, authors still write `#/components/…` and mean the document.
    const resource = named.get(address);
    const isInside = resource && pointerSteps(fragment).reduce(childOf, resource.schema) !== undefined;
    return isInside ? resource.pointer + fragment : written;
  });
  return { value, isDynamic };
}

function survey(file: unknown) {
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
    if (base !== NOWHERE && typeof $ref === "string") bases.set(node, base);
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
  if (typeof file === "object" && file !== null) visit(file, "object", NOWHERE);
  return { named, bases, isDynamic };
}

const ESCAPES: Record<string, string> = { "~": "~0", "/": "~1", "%": "%25", "#": "%23" };

function resolve(written: string, base: string): string | undefined {
  // An `$id` such as `urn:pet` can be no base, apart from for a fragment.
  if (written.startsWith("#")) return base + written;
  return URL.canParse(written, base) ? new URL(written, base).href : undefined;
}
