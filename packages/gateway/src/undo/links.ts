// A link is a field that is written as an id or a name, and read as the other object: `milestone: 3` as `{ id: 3, … }`.
import { isRecord } from "@toolrail/error-shape";
import { isSame, objectIn } from "./objects.ts";

const NAMING = /^(i?id|uuid|number|key|code|slug|name|login|username)$/i;

const itemsOf = (value: unknown): unknown[] => [value ?? []].flat();

/** The fields of `data` that a write's body set as links. */
export function linksIn(sent: Record<string, unknown>, data: unknown): string[] {
  const { object } = objectIn(data);
  return Object.entries(sent).flatMap(([name, value]) => {
    const stem = name.replace(/_?id(s?)$/i, "$1");
    return [...new Set([name, stem])].filter((field) =>
      keysShowing(value, object[field]).some((key) => NAMING.test(key)),
    );
  });
}

/** A link's value without the other object's content, whose changes are not this object's. */
export function idsOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(idsOf);
  return isRecord(value) && value.id !== undefined ? { id: value.id } : value;
}

/** A reply with `idsOf` each of its links. */
export function withBareLinks(data: unknown, links: string[] = []): unknown {
  if (links.length === 0 || !isRecord(data)) return data;
  const { object, path } = objectIn(data);
  const bare = { ...object, ...Object.fromEntries(links.map((field) => [field, idsOf(object[field])])) };
  return path[0] === undefined ? bare : { ...data, [path[0]]: bare };
}

/** A link's old value in the form in which `sent` set it to `now`. Throws if that form is in doubt. */
export function asWritten(field: string, { sent, was, now }: Record<"sent" | "was" | "now", unknown>): unknown {
  const [ids, ...others] = keysShowing(sent, now).map((key) => valuesOf(was, key));
  // What was sent may match both `id` and `number`, and the wrong one would link to another object.
  if (!ids || ids.includes(undefined) || others.some((other) => !isSame(other, ids)))
    throw new Error(`${field} is written in one form and read in another`);
  return Array.isArray(sent) ? ids : (ids[0] ?? null);
}

function valuesOf(objects: unknown, key: string): unknown[] {
  return itemsOf(objects).map((item) => (isRecord(item) ? item[key] : undefined));
}

/** The keys under which the objects in `read` hold just the values in `sent`. */
function keysShowing(sent: unknown, read: unknown): string[] {
  const [first] = itemsOf(read);
  if (!isRecord(first) || itemsOf(sent).some((item) => typeof item === "object")) return [];
  return Object.keys(first).filter((key) => isSame(new Set(valuesOf(read, key)), new Set(itemsOf(sent))));
}
