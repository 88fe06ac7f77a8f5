import { dirname, join, relative } from "node:path";
import type { Limits } from "@toolrail/sandbox";
import type { Loaded, Problem } from "@toolrail/schema-core";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { readAllSchemas } from "./read/all-schemas.ts";
import { openCollection, toCopy } from "./read/collection.ts";
import { READING_LIMITS } from "./read/module.ts";
import type { Schema } from "./read/schema.ts";
import type { FlowMcpService } from "./settings.ts";
import { splitRoot } from "./site.ts";
import { describe, loadNamespace } from "./tools/namespace.ts";

/** One namespace of FlowMCP schemas. */
export type FlowMcpNamespace = {
  /** Settings to write to the schema file, so that a later change to the schemas cannot gain a host or a variable. */
  service: Required<Pick<FlowMcpService, "namespace" | "description" | "origins" | "server_params">>;
  /** The narrowest folder that holds its schemas. */
  folder: string;
  /** The text of one JSON file with its schemas and their lists, which `flowmcp` can name in place of the folder. */
  copy: string;
  /** Its tools under a schema file's settings. At a call their code is read from `path`: the original or the copy. */
  load(path: string, service: FlowMcpService): Promise<Loaded>;
};

/** The namespaces found at a path. `problems` lists broken schemas and files that are not imported. */
export type FlowMcpInspection = { namespaces: FlowMcpNamespace[]; problems: Problem[]; files: string[] };

/**
 * Reads a folder of FlowMCP schemas, one `.mjs` file or a copy. Their code runs only in the sandbox. Throws
 * `INVALID_FILE`.
 *
 * @example
 * const { namespaces, problems } = await inspectFlowMcp("schemas");
 */
export async function inspectFlowMcp(path: string, limits: Limits = READING_LIMITS): Promise<FlowMcpInspection> {
  const collection = openCollection(path);
  const { schemas, problems } = await readAllSchemas(collection, limits);
  const groups = new Map<string, Schema[]>();
  for (const schema of schemas) {
    const namespace = toNamespace(schema.main.namespace);
    groups.set(namespace, [...(groups.get(namespace) ?? []), schema]);
  }
  const namespaces = [...groups].map(([namespace, members]): FlowMcpNamespace => {
    const modules = members
      .flatMap((schema) => [schema, ...schema.foundLists])
      .map(({ entry, source }) => [entry, source]);
    return {
      service: { namespace, description: describe(members), ...pinsOf(namespace, members) },
      folder: members.map(({ file }) => dirname(file)).reduce(commonFolder),
      copy: toCopy(collection.folder, Object.fromEntries(modules)),
      load: (codePath, service) => loadNamespace(members, service, codePath),
    };
  });
  return { namespaces, problems, files: [...collection.touched] };
}

/**
 * The variable for a server parameter. A schema chooses its parameters' names, so it must not get the user's variable
 * of that name. The two underscores keep one namespace from spelling another's variable.
 */
export function serverParamVariable(namespace: string, parameter: string): string {
  return `FLOWMCP_${namespace.replaceAll("-", "_")}__${parameter}`.toUpperCase();
}

function pinsOf(namespace: string, schemas: Schema[]) {
  const uses = schemas.map(({ main, secrets }) => ({ origin: splitRoot(main.root).origin, secrets }));
  const originsOf = (some: typeof uses) => [...new Set(some.map(({ origin }) => origin).filter(Boolean))];
  const params = [...new Set(uses.flatMap(({ secrets }) => secrets))].map((secret) => {
    const env = serverParamVariable(namespace, secret);
    return [secret, { env, origins: originsOf(uses.filter(({ secrets }) => secrets.includes(secret))) }] as const;
  });
  return { origins: originsOf(uses), server_params: Object.fromEntries(params) };
}

function commonFolder(one: string, other: string): string {
  return relative(one, other).startsWith("..") ? commonFolder(join(one, ".."), other) : one;
}
