import { existsSync } from "node:fs";
import { checkFormat, invalidFile, oneOrMany, readDocument, resolvePath, strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";
import { liveFiles } from "./live-files.ts";
import type { HomePaths } from "./paths.ts";

const format = v.nullish(
  strictMapping({
    catalog_folders: v.nullish(oneOrMany(v.string()), []),
  }),
  {},
);

export type Config = v.InferOutput<typeof format>;

/** The home's settings as they are now. Throws `INVALID_FILE`: going on without them could lift a restriction. */
export function liveConfig(paths: HomePaths): () => Promise<Config> {
  const spellings = [paths.config, paths.config.replace(/yaml$/, "yml")];
  return liveFiles(spellings, async () => {
    const [file, second] = spellings.filter(existsSync);
    if (second) throw invalidFile({ file: second, message: "is beside config.yaml; keep one of the two" });
    const config = file ? await checkFormat(format, await readDocument(file)) : v.parse(format, {});
    return { ...config, catalog_folders: config.catalog_folders.map((folder) => resolvePath(folder, paths.root)) };
  });
}
