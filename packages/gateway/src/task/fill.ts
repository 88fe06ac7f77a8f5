import { isRecord, type Path, type SchemaView, valueAt } from "@toolrail/error-shape";
import { MASK, stringifyJson } from "@toolrail/schema-core";
import {
  isReference,
  mapReferences,
  parseReference,
  type Reference,
  resolveReferences,
} from "@toolrail/schema-core/calls";

/** What a step can refer to. A skipped step's handle is undefined. */
export type Roots = Record<string, unknown>;

type FillOptions = {
  /** Replies are not known yet, and references stand for them. */
  isDryRun: boolean;
  view?: SchemaView;
  /** Called for a reference to a field that a reply lacks, which is then left out. Without it, that throws. */
  onMissing?(reference: Reference): void;
};

/** `template` with its references filled. An argument that was not given, or a skipped step's data, is left out. */
export function fill(template: unknown, roots: Roots, { isDryRun, view, onMissing }: FillOptions): unknown {
  const filled = mapReferences(template, (reference, place) => {
    const { root = "", path = [] } = parseReference(reference) ?? {};
    const pending = isDryRun && unresolvedReference(roots[root], path);
    if (pending) return pending;
    if (valueAt(roots, [root, ...path]) === undefined) {
      if (root === "$args" || root === "$item" || roots[root] === undefined) return undefined;
      if (onMissing) return void onMissing(reference);
    }
    return resolveReferences(reference, roots, view && place.reduce((inner, key) => inner.child(key), view));
  });
  return compact(filled);
}

/** Whether a credential has been taken out of a value. */
export const containsMask = (value: unknown) => stringifyJson(value).includes(MASK);

/** Whether a value lets a step run: by JMESPath's rule, anything but null, false and what is empty. */
export function isPresent(value: unknown): boolean {
  if (typeof value === "object") return Object.keys(value ?? {}).length > 0;
  return value !== undefined && value !== false && value !== "";
}

function unresolvedReference(value: unknown, path: Path): Reference | undefined {
  const [key, ...rest] = path;
  if (!isReference(value)) return key === undefined ? undefined : unresolvedReference(valueAt(value, [key]), rest);
  return { $from: value.$from + path.map((each) => (typeof each === "number" ? `[${each}]` : `.${each}`)).join("") };
}

function compact(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== undefined).map(compact);
  if (!isRecord(value)) return value;
  const given = Object.entries(value).filter(([, child]) => child !== undefined);
  return Object.fromEntries(given.map(([key, child]) => [key, compact(child)]));
}
