import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@toolrail/error-shape";
import { MASK } from "../mask.ts";

/** Fields that say which object this is, and that an edit does not change. */
const IDENTITY = /^_?(id|uuid|uid|guid|gid|sid|number|created(_?(at|on))?)$/i;
/** Fields that name an object, and that an edit may change. */
const NAMING = /^(key|slug|name|index|code|url|html_url|self|href)$/i;
/** Fields that change with every write, including an undo. */
const VERSION_FIELD =
  /^_?((last_?)?(updated?|modified|edited)(_?(at|on|time|date|by))?|last_?activity\w*|etag|version|revision|rev|lock_version)$/i;
const LINK = /^(url|html_url|web_url|self|href|_links)$/;
/** Keys inside `metadata` that the server changes by itself. */
const BOOKKEEPING = /^(resource_?version|generation|managed_?fields|.+\/revision)$/i;

/** Whether a path inside a field ends at a value that the server keeps for itself, such as `resourceVersion`. */
export const isBookkeeping = (path: string[]) => BOOKKEEPING.test(path.at(-1) ?? "");
/** Whether a field is the server's report on an object, as `status` is beside `spec`. */
export const isServerStatus = (field: string, object: Record<string, unknown>) =>
  field === "status" && isRecord(object.status) && (isRecord(object.spec) || isRecord(object.metadata));
/** Whether a field changes with every write, as `updated_at` and `etag` do. */
export const isVersionField = (field: string) => VERSION_FIELD.test(field);
/** Whether a field holds an id or a name of its object. */
export const isIdentifyingField = (field: string) => IDENTITY.test(field) || NAMING.test(field);
/** Deep equality, in which `undefined` equals `null`. */
export const isEqual = (a: unknown, b: unknown) => isDeepStrictEqual(a ?? null, b ?? null);
/** Whether a value is falsy, or an object or array with nothing in it. */
export const isEmpty = (value: unknown) => !value || (typeof value === "object" && Object.keys(value).length === 0);

const hasField = (value: unknown, kind: RegExp) =>
  isRecord(value) && Object.keys(value).some((field) => kind.test(field));

/**
 * The object in a reply, which may be wrapped, as in `{ data: { id } }`, and the path to it. If the object has its name
 * and ids in `metadata`, they are copied to its top level.
 */
export function unwrapObject(data: unknown): { object: Record<string, unknown>; path: string[] } {
  if (!isRecord(data)) return { object: { value: data }, path: [] };
  const isNamed = (value: unknown) => hasField(value, IDENTITY) || hasField(value, NAMING);
  const isBare = hasField(data, IDENTITY) || "name" in data;
  const [wrapped, ...others] = isBare ? [] : Object.entries(data).filter(([, value]) => isNamed(value));
  if (isRecord(data.metadata) && !isBare && ("name" in data.metadata || wrapped?.[0] === "metadata")) {
    const names = Object.entries(data.metadata).filter(([field]) => isIdentifyingField(field));
    return { object: { ...Object.fromEntries(names), ...data }, path: [] };
  }
  // A reply with a request id is an envelope, even round an object that has no name.
  const isEnvelope = hasField(data, /^request_?id$/i) && !hasField(data, IDENTITY);
  if (isEnvelope && isRecord(data.data)) return { object: data.data, path: ["data"] };
  return wrapped && others.length === 0
    ? { object: wrapped[1] as Record<string, unknown>, path: [wrapped[0]] }
    : { object: data, path: [] };
}

/** Whether two replies show different objects, as when a name has been given to a new one. */
export function isDifferentObject(a: unknown, b: unknown): boolean {
  return sharedFields(a, b, (field) => IDENTITY.test(field)).some((pair) => !pair.isEqual);
}

/** Whether a read shows the object in a write's reply. They must share an id or a name, and agree on those and on all sent fields. */
export function isSameObject(reply: unknown, read: unknown, sent: Record<string, unknown>): boolean {
  const naming = sharedFields(reply, read, isIdentifyingField);
  const written = sharedFields(
    { ...sent, ...unwrapObject(reply).object },
    read,
    (field) => field in sent && !isVersionField(field),
  );
  return naming.length > 0 && [...naming, ...written].every((pair) => pair.isEqual);
}

function sharedFields(a: unknown, b: unknown, isWanted: (field: string) => boolean) {
  const [one, other] = [unwrapObject(a).object, unwrapObject(b).object];
  const isScalar = (value: unknown) => value !== undefined && typeof value !== "object";
  return Object.keys(one)
    .filter((field) => isWanted(field) && isScalar(one[field]) && isScalar(other[field]))
    .map((field) => ({ isEqual: valuesMatch(field, String(one[field]), String(other[field])) }));
}

/** Whether two values of a field match. A stored time can be less precise than the one in the write's reply. */
function valuesMatch(field: string, a: string, b: string): boolean {
  return a === b || (/^_?created/i.test(field) && Math.abs(Date.parse(a) - Date.parse(b)) <= 1000);
}

/**
 * An object's own content. An embedded object, such as its author, is reduced to its id. What the
 * server keeps changing by itself is left out.
 */
export function ownContent(data: unknown): Record<string, unknown> {
  const own = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(own);
    if (!isRecord(value)) return value;
    return value.id !== undefined && hasField(value, LINK) ? { id: value.id } : ownFields(value);
  };
  const ownFields = (object: object) =>
    Object.fromEntries(Object.entries(object).map(([field, value]) => [field, own(value)]));
  const { object } = unwrapObject(data);
  const fields = Object.entries(object).filter(([field]) => !isServerStatus(field, object));
  return ownFields(
    Object.fromEntries(
      fields.map(([field, value]) => [field, field === "metadata" ? withoutBookkeeping(value) : value]),
    ),
  );
}

function withoutBookkeeping(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const fields = Object.entries(value).map(([key, inner]) => [key, withoutBookkeeping(inner)] as const);
  return Object.fromEntries(fields.filter(([key, inner]) => !isBookkeeping([key]) && !isEqual(inner, {})));
}

/** The fields in which two replies' objects differ, apart from those that change with every write. */
export function changedFields(before: unknown, after: unknown): string[] {
  return Object.keys(diffFields(ownContent(before), ownContent(after))).filter((field) => !isVersionField(field));
}

/** The fields of `now` that differ from `then`, with their values now. */
export function diffFields(then: Record<string, unknown>, now: Record<string, unknown>): Record<string, unknown> {
  const fields = [...new Set([...Object.keys(then), ...Object.keys(now)])];
  return Object.fromEntries(
    fields.filter((field) => !isEqual(then[field], now[field])).map((field) => [field, now[field] ?? null]),
  );
}

/** Whether a value is masked, by Toolrail or by the API. */
export function isMasked(value: unknown): boolean {
  const text = JSON.stringify(value) ?? "";
  return (
    text.includes(MASK) ||
    /"[\w-]{0,12}[*•]{4,}[\w-]{0,8}"|"[[<]?(redacted|filtered|masked)[\]>]?"|"\*\*\*"/i.test(text)
  );
}
