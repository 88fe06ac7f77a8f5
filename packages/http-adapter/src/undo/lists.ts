import { isRecord } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import { normalizeName } from "@toolrail/schema-core/http";
import { isEmpty, type StoredCall, type UndoContext, unwrapObject } from "@toolrail/schema-core/undo";
import { SHORT_SECRET } from "../reply/outcome.ts";

/** Fields of a list's reply that describe the reply and hold no items. */
const ENVELOPE = /^_?(meta(data)?|links?|errors?|warnings?|messages?|schemas|pag(ing|ination|e_?info)|cursors?)$/i;
const ID = /^_?(id|uuid|uid|guid|gid|sid)$/i;
const NAME = /^(number|key|slug|name|login|username|email|code|path)$/i;

const MAX_PAGES = 20;

/** One page of a collection. */
export type Page = { items: unknown[]; isComplete: boolean };

/** Reads the first page of the collection called `name`. Throws if that fails, or if the reply is not a list. */
export async function readPage(context: UndoContext, call: StoredCall, name: string): Promise<Page> {
  const { data, next_page, warnings = [] } = await context.read(call);
  const items = extractItems(data, name);
  return { items, isComplete: next_page === undefined && (!mayLackItems(warnings) || items.length === 0) };
}

/** Reads every page of the collection called `name`. Throws if any of it cannot be read. */
export async function readAllPages(context: UndoContext, call: StoredCall, name: string): Promise<unknown[]> {
  const items: unknown[] = [];
  let page: unknown;
  for (let count = 0; count < MAX_PAGES; count++) {
    const { data, next_page, warnings = [] } = await context.read(call, page);
    const found = extractItems(data, name);
    items.push(...found);
    if (next_page === undefined && found.length > 0 && mayLackItems(warnings)) throw new Error(warnings.join(" "));
    if (next_page === undefined) return items;
    page = next_page;
  }
  throw new Error(`the list has more than ${MAX_PAGES} pages`);
}

/** Masking changes a value but leaves every item in the list. Any other warning may mean that some are missing. */
const mayLackItems = (warnings: string[]) => warnings.some((warning) => warning !== SHORT_SECRET);

function extractItems(data: unknown, name: string): unknown[] {
  if (Array.isArray(data)) return data;
  if (isEmpty(data)) return [];
  if (!isRecord(data)) throw new Error("its reply is not a list");
  // A field with the collection's own name holds its items, even if that name is `messages` or `links`.
  const named = Object.entries(data).find(([field]) => normalizeName(field) === normalizeName(name))?.[1];
  if (Array.isArray(named)) return named;
  if (isRecord(named)) {
    const isMap = Object.values(named).every((value) => isRecord(value) || typeof value === "string");
    return isMap
      ? Object.entries(named).map(([key, value]) => ({ name: key, ...(isRecord(value) && value) }))
      : extractItems(named, name);
  }
  const held = Object.entries(data).flatMap(([field, value]) =>
    typeof value === "object" && !ENVELOPE.test(field) ? [value] : [],
  );
  const lists = held.filter(Array.isArray);
  if (lists.length > 0) return lists.flat();
  // A record that wraps no list is an item itself, as in a map of items by name.
  return held.flatMap((value) => (isEmpty(identityFields(value)) ? extractItems(value, name) : [value]));
}

/** The arguments that turn off a list's default filters, such as `state: "all"` for issues. */
export function includeAllArgs({ input }: Tool): Args {
  const widened = Object.entries(input.properties).filter(([, schema]) => schema.enum?.includes("all"));
  return Object.fromEntries(widened.map(([name]) => [name, "all"]));
}

/**
 * The fields that distinguish an object from others in its collection. These are its ids if it has any, then the fields
 * named in `addressing`, then its names.
 */
export function identityFields(data: unknown, addressing: unknown[] = []): Args {
  const fields = Object.entries(unwrapObject(data).object).filter(([, value]) => typeof value !== "object");
  const kinds = [
    fields.filter(([field]) => ID.test(field)),
    fields.filter(([field]) => addressing.includes(field)),
    fields.filter(([field]) => NAME.test(field)),
  ];
  return Object.fromEntries(kinds.find((kind) => kind.length > 0) ?? []);
}

/** Whether `data` is the object of the same collection that has this identity. */
export function hasIdentity(data: unknown, identity: Args): boolean {
  const { object } = unwrapObject(data);
  const fields = Object.entries(identity);
  return fields.length > 0 && fields.every(([field, value]) => String(object[field]) === String(value));
}

/** A short name for an item, to show to a person. */
export function itemLabel(item: unknown): string {
  const { name, title, value, ...rest } = unwrapObject(item).object;
  const label = name ?? title ?? Object.values(identityFields(rest))[0] ?? (isRecord(item) ? undefined : value);
  return JSON.stringify(String(label ?? "unnamed").slice(0, 60));
}
