import { existsSync } from "node:fs";
import {
  checkFormat,
  invalidFile,
  mapping,
  oneOrMany,
  type Problem,
  readDocument,
  resolvePath,
  strictMapping,
} from "@toolrail/schema-core";
import * as v from "valibot";
import { a2aFormat } from "../a2a/format.ts";
import { callersFormat, oauthFormat, serverFormat } from "../access/format.ts";
import { gradingFormat } from "../grading/format.ts";
import { temporalFormat } from "../loops/temporal-format.ts";
import type { HomePaths } from "../paths.ts";
import { webhooksFormat } from "../webhooks/format.ts";
import { pattern, patterns, policyFormat } from "./fields.ts";
import { liveFiles } from "./live-files.ts";
import { modelsFormat } from "./models-format.ts";

const positive = v.optional(v.pipe(v.number(), v.gtValue(0)));

const format = v.nullish(
  strictMapping({
    catalog_folders: v.nullish(oneOrMany(v.string()), []),
    policy: v.nullish(policyFormat, {}),
    selections: v.nullish(mapping(oneOrMany(pattern("allow"))), {}),
    models: modelsFormat,
    agent: v.nullish(
      strictMapping({
        tools: patterns("allow"),
        limits: v.optional(strictMapping({ turns: positive, tokens: positive, minutes: positive })),
        retention_days: positive,
      }),
      {},
    ),
    grading: gradingFormat,
    a2a: a2aFormat,
    repeat_guard: v.nullish(strictMapping({ limit: positive, cool_down_seconds: positive }), {}),
    ledger: v.nullish(strictMapping({ retention_days: positive, key_retention_days: positive }), {}),
    server: serverFormat,
    callers: callersFormat,
    oauth: oauthFormat,
    webhooks: webhooksFormat,
    temporal: temporalFormat,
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
