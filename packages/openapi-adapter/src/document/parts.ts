import { posix } from "node:path";
import { type Json, recordOf, textOf } from "../values.ts";
import { UNRESOLVED } from "./references.ts";

/** Holds what was taken from other files. It is never searched for references again, so a bundle reads nothing. */
export const PARTS = "x-toolrail-parts";

/** The key under which a bundle records the document's final URL, which is the base of its relative servers. */
export const FETCHED_FROM = "x-toolrail-url";

/** The key that identifies a part that was not found. */
const MISSING = "x-toolrail-missing";

/**
 * Marks a file, or the place at `pointer` in it, as missing. The name is relative, so it stays the same if all the
 * files move.
 */
export function missingPart(rootUrl: string, address: string, pointer?: string): Json {
  const { pathname, search } = new URL(address);
  const file = posix.relative(posix.dirname(new URL(rootUrl).pathname), pathname) + search;
  return { [MISSING]: pointer === undefined ? file : `${file}#${pointer}` };
}

/** Returns the reason for each part that is missing from the bundle `fresh` but was not missing from `earlier`. */
export function newlyMissingParts(fresh: unknown, earlier: unknown): string[] {
  const known = new Set(missingIn(earlier).map(({ name }) => name));
  const lost = missingIn(fresh).filter(({ name }) => !known.has(name) && !known.has(name.replace(/#.*/s, "")));
  return lost.map(({ cause }) => cause);
}

/** The URL that a bundle was fetched from, after redirects. */
export function fetchedFrom(bundle: unknown): string | undefined {
  return textOf(recordOf(bundle)[FETCHED_FROM]) || undefined;
}

function missingIn(bundle: unknown): { name: string; cause: string }[] {
  return Object.values(recordOf(recordOf(bundle)[PARTS]))
    .map(recordOf)
    .filter((part) => MISSING in part)
    .map((part) => ({ name: textOf(part[MISSING]), cause: textOf(part[UNRESOLVED]) }));
}
