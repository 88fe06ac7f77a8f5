import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@toolrail/error-shape";
import { MASK } from "@toolrail/schema-core";

/** Fields that say which object this is, and that an edit does not change. */
const IDENTITY = /^_?(id|uuid|guid|gid|sid|number|created(_?(at|on))?)$/i;
/** Fields that name an object, and that an edit may change. */
const NAMING = /^(key|slug|name|index|code|url|html_url|self|href)$/i;
/** Fields that move with every write, an undo included. */
const STAMP =
  /^_?((last_?)?(updated?|modified|edited)(_?(at|on|time|date|by))?|last_?activity\w*|etag|version|revision|rev|lock_version)$/i;
const REMOVING =
  /^(terminating|deleting|destroying|removing|deprovisioning|(pending|scheduled|marked)[_ -]?(for[_ -]?)?delet(e|ion)|delet(e|ion)[_ -]?(in[_ -]?progress|pending|requested|scheduled))$/i;
const REMOVAL_MARK =
  /^(deletion_?(timestamp|(requested|scheduled)_?at)|(is_?)?deleting|(marked_?for|pending)_?delet\w+)$/i;
const LINK = /^(url|html_url|web_url|self|href|_links)$/;

export const isStamp = (field: string) => STAMP.test(field);
export const namesObject = (field: string) => IDENTITY.test(field) || NAMING.test(field);
export const isSame = (a: unknown, b: unknown) => isDeepStrictEqual(a ?? null, b ?? null);
export const isEmpty = (value: unknown) => !value || (typeof value === "object" && Object.keys(value).length === 0);

const hasField = (value: unknown, kind: RegExp) =>
  isRecord(value) && Object.keys(value).some((field) => kind.test(field));

/** The object in a reply, which may be wrapped, as in `{ data: { id } }`, and the path to it. */
export function objectIn(data: unknown): { object: Record<string, unknown>; path: string[] } {
  if (!isRecord(data)) return { object: { value: data }, path: [] };
  const isNamed = (value: unknown) => hasField(value, IDENTITY) || hasField(value, NAMING);
  const [wrapped, ...others] =
    hasField(data, IDENTITY) || "name" in data ? [] : Object.entries(data).filter(([, value]) => isNamed(value));
  return wrapped && others.length === 0
    ? { object: wrapped[1] as Record<string, unknown>, path: [wrapped[0]] }
    : { object: data, path: [] };
}

/** Whether two replies show different objects, as when a name has been given to a new one. */
export function isAnother(a: unknown, b: unknown): boolean {
  return sharedFields(a, b, (field) => IDENTITY.test(field)).some((pair) => !pair.isEqual);
}

/** Whether a read shows the very object of a write's reply: they share something that names it, and agree on all that does or was sent. */
export function isVeryObject(reply: unknown, read: unknown, sent: Record<string, unknown>): boolean {
  const naming = sharedFields(reply, read, namesObject);
  const written = sharedFields(
    { ...sent, ...objectIn(reply).object },
    read,
    (field) => field in sent && !isStamp(field),
  );
  return naming.length > 0 && [...naming, ...written].every((pair) => pair.isEqual);
}

function sharedFields(a: unknown, b: unknown, isWanted: (field: string) => boolean) {
  const [one, other] = [objectIn(a).object, objectIn(b).object];
  const isScalar = (value: unknown) => value !== undefined && typeof value !== "object";
  return Object.keys(one)
    .filter((field) => isWanted(field) && isScalar(one[field]) && isScalar(other[field]))
    .map((field) => ({ isEqual: agree(field, String(one[field]), String(other[field])) }));
}

/** A time may come back from storage less precise than the reply gave it. */
function agree(field: string, a: string, b: string): boolean {
  return a === b || (/^_?created/i.test(field) && Math.abs(Date.parse(a) - Date.parse(b)) <= 1000);
}

/** An object's own content. Another object that it only embeds, such as its author, counts by its id alone. */
export function contentOf(data: unknown): Record<string, unknown> {
  const own = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(own);
    if (!isRecord(value)) return value;
    return value.id !== undefined && hasField(value, LINK) ? { id: value.id } : fieldsOf(value);
  };
  const fieldsOf = (object: object) =>
    Object.fromEntries(Object.entries(object).map(([field, value]) => [field, own(value)]));
  return fieldsOf(objectIn(data).object);
}

/** The fields of `now` that differ from `then`, with their values now. */
export function differences(then: Record<string, unknown>, now: Record<string, unknown>): Record<string, unknown> {
  const fields = [...new Set([...Object.keys(then), ...Object.keys(now)])];
  return Object.fromEntries(
    fields.filter((field) => !isSame(then[field], now[field])).map((field) => [field, now[field] ?? null]),
  );
}

/** Whether changes show that an object has been deleted though it can still be read, or with `orCancelled`, called off. */
export function showsRemoval(changes: Record<string, unknown>, orCancelled: boolean): boolean {
  const status = orCancelled ? /^(deleted|removed|cancell?ed|void(ed)?)$/i : /^(deleted|removed)$/i;
  return Object.entries(changes).some(([field, value]) =>
    /^(status|state)$/i.test(field)
      ? status.test(String(value))
      : /^(is_?)?deleted(_?at)?$/i.test(field) && Boolean(value),
  );
}

/** Whether an object says that its deletion has begun, and did not say so when it was `left`. */
export function showsRemovalUnderWay(left: unknown, now: unknown): boolean {
  const shows = (data: unknown) => {
    const parts = [data, objectIn(data).object].flatMap((part) => (isRecord(part) ? [part, part.status] : []));
    const fields = parts.filter(isRecord).flatMap((part) => Object.entries(part));
    return fields.some(([field, value]) =>
      /(status|state|phase)$/i.test(field)
        ? typeof value === "string" && REMOVING.test(value)
        : REMOVAL_MARK.test(field) && Boolean(value),
    );
  };
  return shows(now) && !shows(left);
}

/** Whether a value hides what it really is, by our masking or the API's own. */
export function isMasked(value: unknown): boolean {
  const text = JSON.stringify(value) ?? "";
  return (
    text.includes(MASK) ||
    /"[\w-]{0,12}[*•]{4,}[\w-]{0,8}"|"[[<]?(redacted|filtered|masked)[\]>]?"|"\*\*\*"/i.test(text)
  );
}
