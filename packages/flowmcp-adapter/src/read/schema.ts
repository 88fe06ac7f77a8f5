import { join } from "node:path";
import { isRecord } from "@toolrail/error-shape";
import type { Limits } from "@toolrail/sandbox";
import type { Problem } from "@toolrail/schema-core";
import { toProblem } from "@toolrail/schema-core/files";
import * as v from "valibot";
import { LIMITS } from "../limits.ts";
import type { Collection } from "./collection.ts";
import { type ListReference, type Main, mainFormat, unusedKeys } from "./format.ts";
import { findList, type Lists, readList } from "./lists.ts";
import { checkPart, type Module, readExports, runModule } from "./module.ts";
import { secretsOf } from "./placeholders.ts";

/** Metadata keys, which are ignored without a warning. */
const METADATA_KEYS = ["version", "schemaVersion", "docs"];

/** The source text of each hook, by tool and then by the hook's name. */
export const hookTexts = v.record(v.string(), v.record(v.string(), v.string()));

/** A list that was found, with its place and its text. */
export type FoundList = { reference: ListReference; entry: string; source: string };

/** A FlowMCP schema as data. None of its code has run outside the sandbox. */
export type Schema = Module & {
  entry: string;
  main: Main;
  /** The names of its server parameters. */
  secrets: string[];
  lists: Lists;
  foundLists: FoundList[];
  missingLists: ListReference[];
  /** Undefined if the handlers failed to load, in which case any tool may have hooks. */
  hooks: Map<string, Record<string, string>> | undefined;
  problems: Problem[];
};

/** Reads one schema, or returns the reason why its version is not supported. Throws if it is broken. */
export async function readSchema(
  collection: Collection,
  entry: string,
  source: string,
  limits: Limits,
): Promise<Schema | string> {
  const file = join(collection.folder, entry);
  const module = { file, source, limits };
  const exported = await readExports(module);
  const { version = "4" } = isRecord(exported.main) ? exported.main : {};
  if (!/^(flowmcp\/)?4(\.|$)/.test(String(version)))
    return `it is at version ${String(version).slice(0, 20)}, and only 4 is read`;
  const main = await checkPart(mainFormat, file, ["main"], exported.main);
  const secrets = secretsOf(main);
  if (secrets.length > LIMITS.serverParams) throw new Error(`has more than ${LIMITS.serverParams} server parameters`);

  const schema: Schema = {
    ...module,
    entry,
    main,
    secrets,
    lists: {},
    foundLists: [],
    missingLists: [],
    hooks: new Map(),
    problems: [],
  };
  for (const reference of main.sharedLists) await addList(schema, collection, reference);
  if (exported.names.includes("handlers")) schema.hooks = await readHooks(schema);

  const leftOut = [
    ...unusedKeys(exported.main, mainFormat).flatMap((key) => (METADATA_KEYS.includes(key) ? [] : `main.${key}`)),
    ...exported.names.flatMap((name) => (name === "main" || name === "handlers" ? [] : `the export ${name}`)),
    ...[...(schema.hooks?.keys() ?? [])].flatMap((tool) =>
      Object.hasOwn(main.tools, tool) ? [] : `handlers.${tool}, which names no tool,`,
    ),
  ];
  for (const part of leftOut.slice(0, LIMITS.warnings))
    schema.problems.push({ severity: "warning", file, message: `${part} is not carried over` });
  return schema;
}

async function addList(schema: Schema, collection: Collection, reference: ListReference): Promise<void> {
  try {
    const found = findList(collection, schema.entry, reference);
    if (found) {
      schema.foundLists.push({ reference, ...found });
      const module = { file: join(collection.folder, found.entry), source: found.source, limits: schema.limits };
      schema.lists[reference.ref] = await readList(module, reference);
      return;
    }
  } catch (error) {
    schema.problems.push({ ...toProblem(error, schema.file), severity: "warning" });
  }
  schema.missingLists.push(reference);
}

async function readHooks(schema: Schema): Promise<Schema["hooks"]> {
  const missing = [...schema.main.requiredLibraries, ...schema.missingLists.map(({ ref }) => ref)];
  try {
    const texts = await runModule(schema, (callSchema) =>
      callSchema("handlers", { lists: schema.lists, missing }, hookTexts),
    );
    return new Map(Object.entries(texts));
  } catch (error) {
    const problem = toProblem(error, schema.file);
    if (missing.length === 0) schema.problems.push({ ...problem, message: `handlers ${problem.message}` });
    return undefined;
  }
}
