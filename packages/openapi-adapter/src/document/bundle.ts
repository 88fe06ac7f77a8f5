import { posix } from "node:path";
import type { Document, Problem } from "@toolrail/schema-core";
import { createUniqueNamer, type Json, recordOf } from "../values.ts";
import { createExternalFiles, type ExternalFiles, type FetchText, isWebAddress } from "./external-files.ts";
import { withPointers } from "./identifiers.ts";
import { FETCHED_FROM, missingPart, PARTS } from "./parts.ts";
import { childOf, isReference, pointerSteps, UNRESOLVED } from "./references.ts";
import { type Role, rewriteReferences } from "./rewrite.ts";
import { hasModernSchemas, usableRoot } from "./version.ts";

const MAX_CONCURRENT_READS = 8;

/** One target outside the main file. `address` is left out if it may not be read. */
type Part = { name: string; written: string; pointer: string; role: Role; address?: string; value?: unknown };

/**
 * Bundles a document and everything that it refers to into one JSON value, which loads to the same tools without
 * reading other files. For a fetched document (`document.file` is a URL), only references within its origin are
 * followed, through `fetchText`, and the bundle records that URL. A reference that was not followed is a warning here,
 * and an error for each operation that needs it. `doubts` lists what may have been misread in the other files.
 * `isDynamic` says that there is a `$dynamicRef`, which is never followed. Throws `INVALID_FILE` for a document that
 * cannot be used.
 */
export async function bundleOpenApi(
  document: Document,
  fetchText?: FetchText,
): Promise<{ value: unknown; files: string[]; problems: Problem[]; doubts: Problem[]; isDynamic: boolean }> {
  const { [PARTS]: earlier, ...written } = await usableRoot(document);
  const { value: root, isDynamic } = hasModernSchemas(written)
    ? withPointers(written)
    : { value: written, isDynamic: false };
  const external = createExternalFiles(document.file, fetchText);
  const { parts, causes, rewrite, fill } = collectParts(external, Object.keys(recordOf(earlier)));
  const main = rewrite(root, "object", external.rootUrl) as Json;
  // Filling a part can add more of them.
  for (let done = 0; done < parts.length; ) {
    const batch = parts.slice(done, done + MAX_CONCURRENT_READS);
    await Promise.allSettled(batch.map(({ address }) => address && external.read(address)));
    for (const part of batch) await fill(part);
    done += batch.length;
  }
  const added = Object.fromEntries(parts.map(({ name, value }) => [name, value]));
  const value =
    parts.length > 0 || root !== written ? { ...main, [PARTS]: { ...recordOf(earlier), ...added } } : document.value;
  return {
    value: isWebAddress(document.file) ? { ...recordOf(value), [FETCHED_FROM]: withoutQuery(document.file) } : value,
    files: external.files,
    doubts: external.doubts,
    isDynamic,
    problems: [...causes].map((message) => ({ severity: "warning", file: document.file, message })),
  };
}

/** Removes the query, which may hold a token. */
const withoutQuery = (url: string) => url.replace(/[?#].*/s, "");

function collectParts(external: ExternalFiles, takenNames: string[]) {
  const parts: Part[] = [];
  const byTarget = new Map<string, Part>();
  const causes = new Set<string>();
  const uniqueName = createUniqueNamer(takenNames);

  const unresolved = (written: string, error: unknown) => {
    const cause = `$ref ${written} was not followed: ${(error as Error).message}`;
    causes.add(cause);
    return { [UNRESOLVED]: cause };
  };

  const internal = (written: string, role: Role, from: string): string => {
    if (from === external.rootUrl && written.startsWith("#")) return written;
    const [file = "", pointer = ""] = written.split("#");
    let found: Pick<Part, "address" | "value">;
    try {
      found = { address: file ? external.locate(file, from) : from };
    } catch (error) {
      found = { value: unresolved(written, error) };
    }
    if (found.address === external.rootUrl) return `#${pointer}`;
    const key = `${found.address ?? file}#${pointer}`;
    let part = byTarget.get(key);
    if (!part) {
      const name = uniqueName(pointerSteps(pointer).at(-1) || posix.parse(file).name);
      part = { name, written, pointer, role, ...found };
      byTarget.set(key, part);
      parts.push(part);
    }
    return `#/${PARTS}/${part.name}`;
  };

  const rewrite = (value: unknown, role: Role, from: string) =>
    rewriteReferences(value, role, (written, place) => internal(written, place, from));

  const extract = (file: unknown, { pointer, role }: Part, address: string): unknown => {
    if (!/^(\/|$)/.test(pointer)) throw new Error("its fragment is not a JSON pointer");
    let place = file;
    for (const [index, step] of pointerSteps(pointer).entries()) {
      if (isReference(place) && !Object.hasOwn(place, step)) {
        return { $ref: [internal(place.$ref, "names", address), ...pointer.split("/").slice(index + 1)].join("/") };
      }
      place = childOf(place, step);
    }
    // Only mappings and lists are accepted, so that a reference cannot copy an arbitrary file into the catalog.
    if (!place || typeof place !== "object") throw new Error("it points to no mapping or list");
    return rewrite(place, role, address);
  };

  const fill = async (part: Part) => {
    const { address, written, pointer } = part;
    if (!address) return;
    let file: unknown;
    try {
      file = await external.read(address);
      part.value = extract(file, part, address);
    } catch (error) {
      const missing = missingPart(external.rootUrl, address, file === undefined ? undefined : pointer);
      part.value = { ...unresolved(written, error), ...missing };
    }
  };
  return { parts, causes, rewrite, fill };
}
