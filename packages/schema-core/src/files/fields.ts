import { isRecord } from "@toolrail/error-shape";
import * as v from "valibot";

// Valibot's objects and records also accept lists, which would then be read as empty or keyed by number.
const anyMapping = v.custom<Record<string, unknown>>(isRecord, "must be a mapping of keys to values");

/** A mapping with these keys and no others. An unknown key is reported with the known ones. */
export function strictMapping<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.pipe(anyMapping, v.strictObject(entries, `is not a known key; use ${Object.keys(entries).join(", ")}`));
}

/** A mapping with any keys. */
export function mapping<const Value extends v.GenericSchema>(value: Value) {
  return v.pipe(anyMapping, v.record(v.string(), value));
}

/** One of some lower-case words, typed in any case. */
export function keyword<const Word extends string>(words: readonly Word[]) {
  const message = `must be one of ${words.join(", ")}`;
  return v.pipe(v.string(message), v.trim(), v.toLowerCase(), v.picklist(words, message));
}

/** A list, or its only item written without brackets. */
export function oneOrMany<const Item extends v.GenericSchema>(item: Item) {
  return v.lazy((value) =>
    Array.isArray(value)
      ? v.array(item)
      : v.pipe(
          item,
          v.transform((only): v.InferOutput<Item>[] => [only]),
        ),
  );
}
