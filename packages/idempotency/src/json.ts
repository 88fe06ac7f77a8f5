import { ToolrailError } from "@toolrail/error-shape";

/** What `Value` is after it has been stored: a `Date` or a `bigint` is then a string, and methods are gone. */
export type Stored<Value> = unknown extends Value
  ? Value
  : Value extends { toJSON(): infer Json }
    ? Json
    : Value extends bigint
      ? string
      : Value extends ReadonlyMap<unknown, unknown> | ReadonlySet<unknown> | Blob | RegExp | ArrayBuffer
        ? Record<string, never>
        : Value extends readonly unknown[]
          ? { [Index in keyof Value]: Stored<Value[Index]> }
          : Value extends object
            ? {
                [Key in keyof Value as Value[Key] extends (...args: never) => unknown ? never : Key]: Stored<
                  Value[Key]
                >;
              }
            : Value;

/** A copy of `value` as a store would return it. Throws for a cycle, and whatever `check` throws for one of its parts. */
export function toStored(value: unknown, check?: (part: unknown, key: string) => void): unknown {
  const text = toStoredText(value, check);
  return text && JSON.parse(text);
}

/** The JSON from which `toStored` makes its copy. */
export function toStoredText(value: unknown, check?: (part: unknown, key: string) => void): string | undefined {
  // A replacer makes it several times slower, so one is used only for a check, or after a `bigint` has thrown.
  try {
    if (!check) return JSON.stringify(value);
  } catch {}
  return JSON.stringify(value, (key, part) => {
    check?.(part, key);
    return typeof part === "bigint" ? String(part) : part;
  });
}

/** `toStored` for a write's arguments. Throws `INVALID_ARGUMENT` if JSON would make other arguments look the same. */
export function storedArguments(args: unknown): unknown {
  try {
    return toStored(args, (part, key) => {
      refuseOpaque(part, key);
      if (typeof part === "function" || typeof part === "symbol") throw notJson(`a ${typeof part}`, key);
      if (typeof part === "number" && !Number.isFinite(part)) throw notJson(String(part), key);
    });
  } catch (error) {
    throw error instanceof TypeError && error.message.includes("circular") ? notJson("a cycle", "") : error;
  }
}

/** Whether a store can keep `value` for the code that gets it back: it has no cycle, no `bigint` and no hidden content. */
export function isStorable(value: unknown): boolean {
  try {
    JSON.stringify(value, (key, part) => {
      refuseOpaque(part, key);
      return part;
    });
    return true;
  } catch {
    return false;
  }
}

/** Throws `INVALID_ARGUMENT` for an object whose content JSON does not show, such as a `Map`, a `Blob` or a stream. */
export function refuseOpaque(part: unknown, key: string): void {
  if (typeof part !== "object" || part === null || Array.isArray(part)) return;
  const prototype = Object.getPrototypeOf(part);
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return;
  // A typed array is written item by item.
  if (ArrayBuffer.isView(part) && "length" in part) return;
  const isBuiltIn = Object.prototype.toString.call(part) !== "[object Object]";
  const isIterable = Symbol.iterator in part || Symbol.asyncIterator in part;
  if (isBuiltIn || isIterable || Object.keys(part).length === 0)
    throw notJson(`an instance of ${part.constructor?.name || "a class"}`, key);
}

function notJson(what: string, key: string): ToolrailError {
  return new ToolrailError(
    "INVALID_ARGUMENT",
    `The arguments must be JSON data, but hold ${what}${/^\d*$/.test(key) ? "" : ` in ${key}`}. Nothing was sent`,
    "Give plain data that tells this call from any other, such as String(params), a list of entries or a file's hash.",
    { path: "args" },
  );
}
