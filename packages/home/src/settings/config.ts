import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { readSettled } from "@toolrail/index";
import {
  checkFormat,
  type Document,
  mapping,
  oneOrMany,
  type Problem,
  parseDocument,
  readDocument,
  strictMapping,
} from "@toolrail/schema-core";
import { invalidFile, resolvePath } from "@toolrail/schema-core/files";
import * as v from "valibot";
import type { HomePaths } from "../paths.ts";
import { pattern, patterns, policyFormat, wholeNumber } from "./fields.ts";
import { gradingFormat } from "./grading-format.ts";
import { liveFiles } from "./live-files.ts";
import { a2aFormat, temporalFormat, webhooksFormat } from "./loops-format.ts";
import { modelsFormat } from "./models-format.ts";
import { callersFormat, oauthFormat, serverFormat } from "./server-format.ts";

const positive = v.optional(v.pipe(v.number(), v.finite("must be a finite number"), v.gtValue(0, "must be above 0")));
const count = v.optional(wholeNumber);

const folders = v.nullish(oneOrMany(v.pipe(v.string(), v.nonEmpty("must not be empty"))), []);

const format = v.nullish(
  strictMapping({
    catalog_folders: folders,
    files: v.nullish(strictMapping({ folders }), {}),
    policy: v.nullish(policyFormat, {}),
    selections: v.nullish(mapping(oneOrMany(pattern("allow"))), {}),
    search: v.nullish(strictMapping({ model: v.optional(v.pipe(v.string(), v.nonEmpty("must not be empty"))) }), {}),
    models: modelsFormat,
    agent: v.nullish(
      strictMapping({
        tools: patterns("allow"),
        limits: v.optional(strictMapping({ turns: count, tokens: positive, minutes: positive })),
        retention_days: positive,
      }),
      {},
    ),
    grading: gradingFormat,
    a2a: a2aFormat,
    repeat_guard: v.nullish(strictMapping({ limit: count, cool_down_seconds: positive }), {}),
    ledger: v.nullish(strictMapping({ retention_days: positive, key_retention_days: positive }), {}),
    server: serverFormat,
    callers: callersFormat,
    oauth: oauthFormat,
    webhooks: webhooksFormat,
    temporal: temporalFormat,
  }),
  {},
);

/** config.yaml, checked and with its defaults. */
export type Config = v.InferOutput<typeof format>;

/** An error for each of `catalog_folders` that is not there. */
export function absentFolders({ catalog_folders }: Config): Problem[] {
  return catalog_folders
    .filter((folder) => !existsSync(folder))
    .map((file) => ({ severity: "error", file, message: "is in catalog_folders, but does not exist" }));
}

/**
 * Returns a reader of the current settings. It throws `INVALID_FILE`, because continuing without them could lift a
 * restriction.
 */
export function liveConfig(paths: HomePaths): () => Promise<Config> {
  const spellings = [paths.config, paths.config.replace(/yaml$/, "yml")];
  return liveFiles([paths.root, ...spellings], async () => {
    const document = await readConfig(paths, spellings);
    const config = document ? await checkFormat(format, document) : v.parse(format, {});
    const resolved = (list: string[]) => list.map((folder) => resolvePath(folder, paths.root));
    return {
      ...config,
      catalog_folders: resolved(config.catalog_folders),
      files: { folders: resolved(config.files.folders) },
    };
  });
}

/** Reads the file after any save in progress has ended. During a save it may be missing, empty or incomplete. */
async function readConfig(paths: HomePaths, spellings: string[]): Promise<Document | undefined> {
  const present = spellings.filter(existsSync);
  const read = await Promise.all(
    (present.length > 0 ? present : spellings).map(async (file) => ({
      file,
      ...(await readSettled(file, paths.cache)),
    })),
  );
  const named = configFileIn(paths.root);
  const found = read.find(({ text }) => text !== undefined);
  if (!found) {
    if (named && !existsSync(named))
      throw invalidFile({ file: named, message: "cannot be read: no such file or directory" });
    // If there is one now, it has just appeared.
    return named ? readConfig(paths, spellings) : undefined;
  }
  const { file, text = "", wasEmptied } = found;
  if (wasEmptied) {
    throw invalidFile({
      file,
      message: "has been emptied, as by a save that failed; to have no settings, write {} in it",
    });
  }
  return parseDocument(text, file);
}

/** Returns warnings about values in config.yaml that may be misread. */
export async function configWarnings({ root }: HomePaths): Promise<Problem[]> {
  const file = configFileIn(root);
  return (file && (await readDocument(file)).warnings) || [];
}

/**
 * Finds the config file. A misnamed file or a broken link must not count as no file, because its policy would be
 * lifted.
 */
function configFileIn(root: string): string | undefined {
  const names = existsSync(root) ? readdirSync(root) : [];
  const [name, second] = names.filter((each) => /^config\.ya?ml(\.txt)?$/i.test(each)).sort();
  if (name === undefined) return undefined;
  if (second) throw invalidFile({ file: join(root, second), message: `is beside ${name}; keep one of the two` });
  if (/^config\.ya?ml$/.test(name)) return join(root, name);
  throw invalidFile({ file: join(root, name), message: "is not read under this name; rename it config.yaml" });
}
