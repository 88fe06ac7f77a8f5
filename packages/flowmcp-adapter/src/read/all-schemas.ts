import { join } from "node:path";
import type { Limits } from "@toolrail/sandbox";
import type { Problem } from "@toolrail/schema-core";
import { toProblem } from "@toolrail/schema-core/files";
import pLimit from "p-limit";
import type { Collection } from "./collection.ts";
import { isListEntry } from "./lists.ts";
import { readSchema, type Schema } from "./schema.ts";

const READ_CONCURRENCY = 2;
const EXPORTS_MAIN = /\bexport\s+(?:const|let|var)\s+main\b|\bexport\s*\{[^}]{0,500}\bmain\b/;

/** The reason to skip a file, chosen by the first pattern that matches its path. */
const SKIP_REASONS: [pattern: RegExp, why: string][] = [
  [/(^|[/\\])(skills|prompts)[/\\]/, "skills and prompts are not read"],
  [/(^|[/\\])(selections|agents)[/\\]/, "selections and agents are not read"],
  [/(^|[/\\])resources[/\\]|\.(db|sqlite3?)$/i, "resources are not read"],
  [/\.(ya?ml|json)$/i, "a schema file or an OpenAPI document is added by itself"],
  [/\.[cm]?[jt]s(?<!\.mjs)$|\.mjs\.txt$/i, "only a file whose name ends in .mjs is read as a schema"],
  [/\.mjs$/i, "it does not export main, as a version 4 schema does"],
];

/** A collection's schemas, in order of path, and a problem for each of its other files. */
export type AllSchemas = { schemas: Schema[]; problems: Problem[] };

/** Reads every schema in a collection. A broken or hostile file does not affect the others. */
export async function readAllSchemas(collection: Collection, limits: Limits): Promise<AllSchemas> {
  const limit = pLimit(READ_CONCURRENCY);
  const entries = collection.entries();
  const results = await Promise.all(entries.map((entry) => limit(readEntry, collection, entry, limits)));
  const schemas = results.filter((result) => "main" in result);
  const usedLists = new Set(
    schemas.flatMap(({ foundLists }) => foundLists.map(({ entry }) => join(collection.folder, entry))),
  );
  return {
    schemas,
    problems: results.filter((result) => "severity" in result).filter(({ file }) => !usedLists.has(file)),
  };
}

async function readEntry(collection: Collection, entry: string, limits: Limits): Promise<Schema | Problem> {
  const file = join(collection.folder, entry);
  const leftOut = (why: string): Problem => ({ severity: "warning", file, message: `is not carried over: ${why}` });
  if (isListEntry(entry)) return leftOut("no schema uses it as a list");
  try {
    const source = (/\.mjs$/i.test(entry) && collection.read(entry)) || "";
    if (!EXPORTS_MAIN.test(source)) {
      return leftOut(SKIP_REASONS.find(([pattern]) => pattern.test(entry))?.[1] ?? "it is not a FlowMCP schema");
    }
    const schema = await readSchema(collection, entry, source, limits);
    return typeof schema === "string" ? leftOut(schema) : schema;
  } catch (error) {
    return toProblem(error, file);
  }
}
