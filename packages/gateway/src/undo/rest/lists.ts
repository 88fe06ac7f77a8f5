import { isRecord } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import type { Scope } from "../../types.ts";
import { type Call, read } from "../calls.ts";
import { isEmpty, objectIn } from "../objects.ts";

/** Fields of a list's reply that are about the reply. */
const WRAPPING = /^_?(meta(data)?|links?|errors?|warnings?|messages?|schemas|pag(ing|ination|e_?info)|cursors?)$/i;
const ID = /^_?(id|uuid|uid|guid|gid|sid)$/i;
const NAME = /^(number|key|slug|name|login|username|email|code|path)$/i;

/** One page of a collection. */
export type Page = { items: unknown[]; isComplete: boolean };

/** Reads a collection's first page. Throws if that fails, or if the reply is not a list. */
export async function readPage(scope: Scope, call: Call): Promise<Page> {
  const { data, next_page, warnings = [] } = await read(scope, call);
  return { items: itemsIn(data), isComplete: next_page === undefined && warnings.length === 0 };
}

function itemsIn(data: unknown): unknown[] {
  if (Array.isArray(data)) return data;
  if (isEmpty(data)) return [];
  if (!isRecord(data)) throw new Error("its reply is not a list");
  const held = Object.entries(data).flatMap(([field, value]) =>
    typeof value === "object" && !WRAPPING.test(field) ? [value] : [],
  );
  const lists = held.filter(Array.isArray);
  if (lists.length > 0) return lists.flat();
  // A record that wraps no list is an item itself, as in a map of items by name.
  return held.flatMap((value) => (isEmpty(identityOf(value)) ? itemsIn(value) : [value]));
}

/** The arguments that stop a list from leaving items out, as one of issues does the closed ones. */
export function unfiltered({ input }: Tool): Args {
  const widened = Object.entries(input.properties).filter(([, schema]) => schema.enum?.includes("all"));
  return Object.fromEntries(widened.map(([name]) => [name, "all"]));
}

/** The fields that tell an object from the others in its collection: its ids or, if it has none, its names. */
export function identityOf(data: unknown): Args {
  const fields = Object.entries(objectIn(data).object).filter(([, value]) => typeof value !== "object");
  const ids = fields.filter(([field]) => ID.test(field));
  return Object.fromEntries(ids.length > 0 ? ids : fields.filter(([field]) => NAME.test(field)));
}

/** Whether `data` is the object of the same collection that has this identity. */
export function hasIdentity(data: unknown, identity: Args): boolean {
  const { object } = objectIn(data);
  const fields = Object.entries(identity);
  return fields.length > 0 && fields.every(([field, value]) => String(object[field]) === String(value));
}

/** What to call an item in a question. */
export function labelOf(item: unknown): string {
  const { name, title, value, ...rest } = objectIn(item).object;
  const label = name ?? title ?? Object.values(identityOf(rest))[0] ?? (isRecord(item) ? undefined : value);
  return JSON.stringify(String(label ?? "unnamed").slice(0, 60));
}
