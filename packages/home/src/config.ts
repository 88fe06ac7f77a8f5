import { existsSync } from "node:fs";
import {
  checkFormat,
  invalidFile,
  oneOrMany,
  type Problem,
  readDocument,
  resolvePath,
  strictMapping,
} from "@toolrail/schema-core";
import * as v from "valibot";
import { liveFiles } from "./live-files.ts";
import { modelsFormat } from "./model-format.ts";
import type { HomePaths } from "./paths.ts";

const positive = v.optional(v.pipe(v.number(), v.gtValue(0)));

const pattern = v.pipe(
  v.string(),
  v.regex(/^[\w*-]+$/, "must be a tool's name or a namespace, with * for any characters"),
  // It would be taken for a namespace, and so restrict nothing.
  v.check((text) => !/^(read|destructive)$/i.test(text), "must name tools, not an effect"),
);
// With nothing after it, `allow:` could mean everything or nothing.
const patterns = v.optional(v.nonNullable(oneOrMany(pattern), "is empty; list tools or namespaces, or remove the key"));

const policy = strictMapping({
  read_only: v.optional(v.boolean()),
  allow: patterns,
  deny: patterns,
  confirm: patterns,
  no_confirm: patterns,
});

const format = v.nullish(
  strictMapping({
    catalog_folders: v.nullish(oneOrMany(v.string()), []),
    policy: v.nullish(policy, {}),
    models: modelsFormat,
    agent: v.nullish(
      strictMapping({
        tools: patterns,
        limits: v.optional(strictMapping({ turns: positive, tokens: positive, minutes: positive })),
        retention_days: positive,
      }),
      {},
    ),
    repeat_guard: v.nullish(strictMapping({ limit: positive, cool_down_seconds: positive }), {}),
    ledger: v.nullish(strictMapping({ retention_days: positive, key_retention_days: positive }), {}),
  }),
  {},
);

export type Config = v.InferOutput<typeof format>;

/** An error for each of `catalog_folders` that is not there. */
export function absentFolders({ catalog_folders }: Config): Problem[] {
  return catalog_folders
    .filter((folder) => !existsSync(folder))
    .map((file) => ({ severity: "error", file, message: "is in catalog_folders, but does not exist" }));
}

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
