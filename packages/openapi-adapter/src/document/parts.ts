import { posix } from "node:path";
import { type Json, recordOf, textOf } from "../values.ts";
import { UNRESOLVED } from "./references.ts";

/** Holds what was taken from other files. It is never searched for references again, so a bundle reads nothing. */
export const PARTS = "x-toolrail-parts";

/** In a fetched document's bundle, the URL that it came from in the end: the base of its relative servers. */
export const FETCHED_FROM = "x-toolrail-url";

/** In a part that was looked for and not found, which one it is. */
const MISSING = "x-toolrail-missing";

/** Marks a file, or the place at `pointer` in it, as missing. The name is relative, so it outlives a move of the whole. */
export function missingPart(home: string, address: string, pointer?: string): Json {
  const { pathname, search } = new URL(address);
  const file = posix.relative(posix.dirname(new URL(home).pathname), pathname) + search;
  return { [MISSING]: pointer === undefined ? file : `${file}#${pointer}` };
}

/** Why each part is missing from the bundle `fresh` that was not missing from the bundle `earlier` too. */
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
