import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { invalidFile, readText } from "@toolrail/schema-core/files";
import * as v from "valibot";
import { LIMITS } from "../limits.ts";

const MAX_ENTRIES = 50_000;

const copy = v.object({ folder: v.string(), modules: v.record(v.string(), v.string()) });

/** FlowMCP files, each named by its `entry`: its path from `folder`. */
export type Collection = {
  folder: string;
  entries(): string[];
  /** Undefined if there is no such file. Throws `INVALID_FILE`. */
  read(entry: string): string | undefined;
  /** Every file and folder that has been read or looked for. */
  touched: Set<string>;
};

/** The files of a folder, one module, or a copy that `toCopy` wrote. Throws `INVALID_FILE`. */
export function openCollection(path: string): Collection {
  if (/\.json$/i.test(path)) return openCopy(path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw invalidFile({ file: path, message: "does not exist" });
  const folder = stats.isDirectory() ? path : dirname(path);
  const touched = new Set([path]);
  return {
    folder,
    touched,
    entries: () => (stats.isDirectory() ? walk(folder, touched) : [basename(path)]),
    read(entry) {
      const file = join(folder, entry);
      touched.add(file);
      const size = statSync(file, { throwIfNoEntry: false })?.size;
      if (size === undefined) return undefined;
      if (size > LIMITS.moduleBytes)
        throw invalidFile({ file, message: `is larger than ${LIMITS.moduleBytes / 2 ** 20} MB` });
      return readText(file);
    },
  };
}

/** Serializes modules into one JSON file, which can be used in place of their folder. */
export function toCopy(folder: string, modules: Record<string, string>): string {
  return JSON.stringify({ folder, modules } satisfies v.InferOutput<typeof copy>);
}

function openCopy(file: string): Collection {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), copy), readText(file));
  if (!parsed.success) throw invalidFile({ file, message: "is not a copy of FlowMCP schemas that add made" });
  const modules = new Map(Object.entries(parsed.output.modules));
  return {
    folder: parsed.output.folder,
    touched: new Set([file]),
    entries: () => [...modules.keys()],
    read: (entry) => modules.get(entry),
  };
}

/** Lists a folder's files, skipping hidden names and `node_modules`. A link to a folder is listed but not followed. */
function walk(root: string, touched: Set<string>): string[] {
  const entries: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    touched.add(join(root, folder));
    for (const found of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (found.name.startsWith(".") || found.name === "node_modules") continue;
      (found.isDirectory() ? folders : entries).push(join(folder, found.name));
    }
    if (entries.length + folders.length > MAX_ENTRIES) {
      throw invalidFile({ file: root, message: `holds more than ${MAX_ENTRIES} files` });
    }
  }
  return entries.sort();
}
