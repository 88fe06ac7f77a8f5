import { isRecord, type Path, type SchemaView, ToolrailError, valueAt } from "@toolrail/error-shape";

/** Stands for a value that is known later, as in `{ "$from": "@order.items[0].id" }`. Text is never taken for one. */
export type Reference = { $from: string };

/** The part of a path that stands for every item of a list, as in `$before[].id`. */
export const EACH_ITEM = "[]";

/** Whether `value` is a reference. */
export function isReference(value: unknown): value is Reference {
  return isRecord(value) && typeof value.$from === "string" && Object.keys(value).length === 1;
}

/** A reference's root, such as `$result` or `@order`, and the path from there; nothing if it is not well formed. */
export function parseReference({ $from }: Reference): { root: string; path: Path } | undefined {
  const [, root, rest = ""] = /^([$@][\w-]+)((?:\.[^.[\]]+|\[\d*\])*)$/.exec($from) ?? [];
  const path = [...rest.matchAll(/\.([^.[]+)|\[(\d*)\]/g)].map(
    ([, key, index]) => key ?? (index ? Number(index) : EACH_ITEM),
  );
  return root === undefined ? undefined : { root, path };
}

/** The value at a path that may have `EACH_ITEM` in it. There is none if any item lacks its value. */
function valuesAt(data: unknown, path: Path): unknown {
  const each = path.indexOf(EACH_ITEM);
  if (each < 0) return valueAt(data, path);
  const list = valueAt(data, path.slice(0, each));
  // Some APIs show an empty list as null.
  const items = list === null ? [] : list;
  const values = Array.isArray(items) ? items.map((item) => valuesAt(item, path.slice(each + 1))) : undefined;
  return values?.includes(undefined) ? undefined : values;
}

/** Every reference in `template`. */
export function referencesIn(template: unknown): Reference[] {
  if (isReference(template)) return [template];
  return typeof template === "object" ? Object.values(template ?? {}).flatMap(referencesIn) : [];
}

/** `template` with each reference replaced. What is put in is not searched again, so a reply cannot inject one. */
export function mapReferences(
  template: unknown,
  replace: (reference: Reference, path: Path) => unknown,
  path: Path = [],
): unknown {
  if (isReference(template)) return replace(template, path);
  if (Array.isArray(template)) return template.map((item, index) => mapReferences(item, replace, [...path, index]));
  if (!isRecord(template)) return template;
  return Object.fromEntries(
    Object.entries(template).map(([key, value]) => [key, mapReferences(value, replace, [...path, key])]),
  );
}

/**
 * `template` with its references filled from `roots`. With `view`, an id is turned between number and text where the
 * schema wants the other. Throws `INVALID_ARGUMENT` for a reference to nothing: no value is invented.
 */
export function resolveReferences(template: unknown, roots: Record<string, unknown>, view?: SchemaView): unknown {
  return mapReferences(template, (reference, place) => {
    const parsed = parseReference(reference);
    const value = parsed && valuesAt(roots, [parsed.root, ...parsed.path]);
    if (value === undefined) {
      throw new ToolrailError(
        "INVALID_ARGUMENT",
        `${reference.$from} has no value`,
        "Refer to a field that the reply has; describe shows them.",
        {
          path: place.join("."),
          received: reference,
        },
      );
    }
    const types = view ? place.reduce((inner, key) => inner.child(key), view).types : [];
    const wants = (wanted: string, other: string) => types.includes(wanted) && !types.includes(other);
    if (Number.isSafeInteger(value) && wants("string", "integer") && wants("string", "number")) return String(value);
    return typeof value === "string" && /^(0|[1-9]\d{0,14})$/.test(value) && wants("integer", "string")
      ? Number(value)
      : value;
  });
}
