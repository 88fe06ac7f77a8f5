import { isRecord } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import type { Scope } from "../../types.ts";
import { type Call, read } from "../calls.ts";
import { isEmpty, objectIn } from "../objects.ts";
import { plain } from "./address.ts";

/** Fields of a list's reply that are about the reply. */
const WRAPPING = /^_?(meta(data)?|links?|errors?|warnings?|messages?|schemas|pag(ing|ination|e_?info)|cursors?)$/i;
const ID = /^_?(id|uuid|uid|guid|gid|sid)$/i;
const NAME = /^(number|key|slug|name|login|username|email|code|path)$/i;

/** One page of a collection. */
export type Page = { items: unknown[]; isComplete: boolean };

/** Reads the first page of the collection called `name`. Throws if that fails, or if the reply is not a list. */
export async function readPage(scope: Scope, call: Call, name: string): Promise<Page> {
  const { data, next_page, warnings = [] } = await read(scope, call);
  const items = itemsIn(data, name);
  return { items, isComplete: next_page === undefined && (warnings.length === 0 || items.length === 0) };
}

function itemsIn(data: unknown, name: string): unknown[] {
  if (Array.isArray(data)) return data;
  if (isEmpty(data)) return [];
  if (!isRecord(data)) throw new Error("its reply is not a list");
  // A field with the collection's own name holds its items, even if that name is `messages` or `links`.
  const named = Object.entries(data).find(([field]) => plain(field) === plain(name))?.[1];
  if (Array.isArray(named)) return named;
  if (isRecord(named)) {
    const isMap = Object.values(named).every((value) => isRecord(value) || typeof value === "string");
    return isMap
      ? Object.entries(named).map(([key, value]) => ({ name: key, ...(isRecord(value) && value) }))
      : itemsIn(named, name);
  }
  const held = Object.entries(data).flatMap(([field, value]) =>
    typeof value === "object" && !WRAPPING.test(field) ? [value] : [],
  );
  const lists = held.filter(Array.isArray);
  if (lists.length > 0) return lists.flat();
  // A record that wraps no list is an item itself, as in a map of items by name.
  return held.flatMap((value) => (isEmpty(identityOf(value)) ? itemsIn(value, name) : [value]));
}

/** The arguments that stop a list from leaving items out, as one of issues does the closed ones. */
export function unfiltered({ input }: Tool): Args {
  const widened = Object.entries(input.properties).filter(([, schema]) => schema.enum?.includes("all"));
  return Object.fromEntries(widened.map(([name]) => [name, "all"]));
}

/**
 * The fields that tell an object from the others in its collection: its ids, or else those of the fields in `addressing`
 * that it has, or else its names.
 */
export function identityOf(data: unknown, addressing: unknown[] = []): Args {
  const fields = Object.entries(objectIn(data).object).filter(([, value]) => typeof value !== "object");
  const kinds = [
    fields.filter(([field]) => ID.test(field)),
    fields.filter(([field]) => addressing.includes(field)),
    fields.filter(([field]) => NAME.test(field)),
  ];
  return Object.fromEntries(kinds.find((kind) => kind.length > 0) ?? []);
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
