import { dirname, join } from "node:path";
import { invalidFile } from "@toolrail/schema-core/files";
import type { Collection } from "./collection.ts";
import { type ListReference, listFormat } from "./format.ts";
import { checkPart, type Module, readExports } from "./module.ts";

const LIST_FOLDERS = ["_lists", "_shared"];
const MAX_LEVELS_UP = 10;

/** Shared lists' entries, by the name that a schema refers to them by. */
export type Lists = Record<string, Record<string, unknown>[]>;

/** Whether a file is where shared lists are kept. */
export function isListEntry(entry: string): boolean {
  return dirname(entry)
    .split(/[/\\]/)
    .some((folder) => LIST_FOLDERS.includes(folder));
}

/** The name of a list's file. */
export function listFileName({ ref }: ListReference): string {
  return `${ref.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase()}.mjs`;
}

/** The nearest file for a list, in the schema's own folder or above it. */
export function findList(collection: Collection, schemaEntry: string, reference: ListReference) {
  for (let levels = 0; levels <= MAX_LEVELS_UP; levels++) {
    for (const folder of LIST_FOLDERS) {
      const entry = join(dirname(schemaEntry), "../".repeat(levels), folder, listFileName(reference));
      const source = collection.read(entry);
      if (source !== undefined) return { entry, source };
    }
  }
  return undefined;
}

/** The entries of a list's module that a reference asks for. Throws `INVALID_FILE`. */
export async function readList(module: Module, { version, filter }: ListReference): Promise<Lists[string]> {
  const { meta, entries } = await checkPart(listFormat, module.file, ["list"], (await readExports(module)).list);
  if (meta.version !== version) {
    throw invalidFile({
      file: module.file,
      message: `is at version ${meta.version}, and a schema asks for ${version}`,
    });
  }
  if (!filter) return entries;
  return entries.filter(({ [filter.key]: held }) => {
    if (filter.exists !== undefined) return filter.exists === (held !== undefined && held !== null);
    return filter.value === undefined ? (filter.in?.includes(held) ?? true) : held === filter.value;
  });
}
