import { viewSchema } from "@toolrail/error-shape";

/** Caches what `prepare` derives from a tool or a part of one, for as long as that object is in use. */
export function memoizeByObject<Key extends object, Value>(prepare: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, prepare(key));
    return cache.get(key) as Value;
  };
}

/** `viewSchema` for a schema that no longer changes, such as a tool's. */
export const cachedView = memoizeByObject(viewSchema);
