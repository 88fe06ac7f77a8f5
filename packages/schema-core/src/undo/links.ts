// A link is a field that is written as an id or a name, and read as the other object: `milestone: 3` as `{ id: 3, … }`.
import { isRecord } from "@toolrail/error-shape";
import { isEqual, unwrapObject } from "./objects.ts";

const NAMING = /^(i?id|uuid|number|key|code|slug|name|login|username)$/i;

const toArray = (value: unknown): unknown[] => [value ?? []].flat();

/** The fields of `data` that a write's body set as links. */
export function findLinks(sent: Record<string, unknown>, data: unknown): string[] {
  const { object } = unwrapObject(data);
  return Object.entries(sent).flatMap(([name, value]) => {
    const stem = name.replace(/_?id(s?)$/i, "$1");
    return [...new Set([name, stem])].filter((field) =>
      matchingKeys(value, object[field]).some((key) => NAMING.test(key)),
    );
  });
}

/** Reduces a link's value to ids, so that a change to the linked object does not count as a change to this one. */
export function toLinkIds(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toLinkIds);
  return isRecord(value) && value.id !== undefined ? { id: value.id } : value;
}

/** A reply with each of its links reduced to ids. */
export function withLinkIds(data: unknown, links: string[] = []): unknown {
  if (links.length === 0 || !isRecord(data)) return data;
  const { object, path } = unwrapObject(data);
  const bare = { ...object, ...Object.fromEntries(links.map((field) => [field, toLinkIds(object[field])])) };
  return path[0] === undefined ? bare : { ...data, [path[0]]: bare };
}

/** Converts a link's old value to the form that `sent` has, such as an id. Throws if that form is ambiguous. */
export function toWrittenForm(field: string, { sent, was, now }: Record<"sent" | "was" | "now", unknown>): unknown {
  const [ids, ...others] = matchingKeys(sent, now).map((key) => pluck(was, key));
  // What was sent may match both `id` and `number`, and the wrong one would link to another object.
  if (!ids || ids.includes(undefined) || others.some((other) => !isEqual(other, ids)))
    throw new Error(`${field} is written in one form and read in another`);
  return Array.isArray(sent) ? ids : (ids[0] ?? null);
}

function pluck(objects: unknown, key: string): unknown[] {
  return toArray(objects).map((item) => (isRecord(item) ? item[key] : undefined));
}

/** The keys under which the objects in `read` hold exactly the values in `sent`. */
function matchingKeys(sent: unknown, read: unknown): string[] {
  const [first] = toArray(read);
  if (!isRecord(first) || toArray(sent).some((item) => typeof item === "object")) return [];
  return Object.keys(first).filter((key) => isEqual(new Set(pluck(read, key)), new Set(toArray(sent))));
}
