import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@toolrail/error-shape";

/** A value that differs between two versions of a tool, at a path such as `input.properties.id.description`. */
export type Difference = { field: string; before?: unknown; after?: unknown };

/** Where two JSON values differ. The order of keys does not count, and a list is one value. */
export function differences(before: unknown, after: unknown, path: string[] = []): Difference[] {
  if (isRecord(before) && isRecord(after)) {
    const [old, fresh] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    const keys = [...new Set([...old.keys(), ...fresh.keys()])];
    return keys.flatMap((key) => differences(old.get(key), fresh.get(key), [...path, key]));
  }
  if (isDeepStrictEqual(before, after)) return [];
  return [{ field: path.join("."), ...(before !== undefined && { before }), ...(after !== undefined && { after }) }];
}
