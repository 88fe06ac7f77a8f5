import { join } from "node:path";
import type { Limits } from "@toolrail/sandbox";
import type { Problem } from "@toolrail/schema-core";
import { toProblem } from "@toolrail/schema-core/files";
import pLimit from "p-limit";
import type { Collection } from "./collection.ts";
import { isListEntry } from "./lists.ts";
import { readSchema, type Schema } from "./schema.ts";

const READ_AT_ONCE = 2;
const EXPORTS_MAIN = /\bexport\s+(?:const|let|var)\s+main\b|\bexport\s*\{[^}]{0,500}\bmain\b/;

/** Why a file is left out, by the first sign in its path that fits. */
const KINDS: [sign: RegExp, why: string][] = [
  [/(^|[/\\])(skills|prompts)[/\\]/, "skills and prompts are not read"],
  [/(^|[/\\])(selections|agents)[/\\]/, "selections and agents are not read"],
  [/(^|[/\\])resources[/\\]|\.(db|sqlite3?)$/i, "resources are not read"],
  [/\.(ya?ml|json)$/i, "a schema file or an OpenAPI document is added by itself"],
  [/\.[cm]?[jt]s(?<!\.mjs)$|\.mjs\.txt$/i, "only a file whose name ends in .mjs is read as a schema"],
  [/\.mjs$/i, "it does not export main, as a version 4 schema does"],
];

/** A collection's schemas, in order of path, and a problem for each of its other files. */
export type Survey = { schemas: Schema[]; problems: Problem[] };

/** Reads every schema in a collection. A file that is broken or hostile costs only itself. */
export async function survey(collection: Collection, limits: Limits): Promise<Survey> {
  const inTurn = pLimit(READ_AT_ONCE);
  const entries = collection.entries();
  const results = await Promise.all(entries.map((entry) => inTurn(readEntry, collection, entry, limits)));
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
      return leftOut(KINDS.find(([sign]) => sign.test(entry))?.[1] ?? "it is not a FlowMCP schema");
    }
    const schema = await readSchema(collection, entry, source, limits);
    return typeof schema === "string" ? leftOut(schema) : schema;
  } catch (error) {
    return toProblem(error, file);
  }
}
