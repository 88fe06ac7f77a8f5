import { join } from "node:path";
import { isRecord } from "@toolrail/error-shape";
import type { Limits } from "@toolrail/sandbox";
import type { Problem } from "@toolrail/schema-core";
import { toProblem } from "@toolrail/schema-core/files";
import * as v from "valibot";
import { MOST } from "../limits.ts";
import type { Collection } from "./collection.ts";
import { type ListReference, type Main, mainFormat, unusedKeys } from "./format.ts";
import { findList, type Lists, readList } from "./lists.ts";
import { checkPart, type Module, readExports, runModule } from "./module.ts";
import { secretsOf } from "./placeholders.ts";

/** What says only who made a schema, and when. */
const LABELS = ["version", "schemaVersion", "docs"];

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
  /** Undefined when the handlers cannot be made, so that any tool may have hooks. */
  hooks: Map<string, Record<string, string>> | undefined;
  problems: Problem[];
};

/** Reads one schema, or says why it is of a kind that is not carried over. Throws if it is broken. */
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
  if (secrets.length > MOST.serverParams) throw new Error(`has more than ${MOST.serverParams} server parameters`);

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
    ...unusedKeys(exported.main, mainFormat).flatMap((key) => (LABELS.includes(key) ? [] : `main.${key}`)),
    ...exported.names.flatMap((name) => (name === "main" || name === "handlers" ? [] : `the export ${name}`)),
    ...[...(schema.hooks?.keys() ?? [])].flatMap((tool) =>
      Object.hasOwn(main.tools, tool) ? [] : `handlers.${tool}, which names no tool,`,
    ),
  ];
  for (const part of leftOut.slice(0, MOST.warnings))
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
  const lacking = [...schema.main.requiredLibraries, ...schema.missingLists.map(({ ref }) => ref)];
  try {
    const texts = await runModule(schema, (callSchema) =>
      callSchema("handlers", { lists: schema.lists, lacking }, hookTexts),
    );
    return new Map(Object.entries(texts));
  } catch (error) {
    const problem = toProblem(error, schema.file);
    if (lacking.length === 0) schema.problems.push({ ...problem, message: `handlers ${problem.message}` });
    return undefined;
  }
}
