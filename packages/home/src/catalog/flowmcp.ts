import { relative } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import {
  type FlowMcpInspection,
  type FlowMcpNamespace,
  inspectFlowMcp,
  serverParamVariable,
} from "@toolrail/flowmcp-adapter";
import {
  invalidFile,
  loadSchemaFile,
  type Problem,
  parseDocument,
  readSchemaFile,
  resolvePath,
  type Service,
} from "@toolrail/schema-core";
import { stringify } from "yaml";
import type { Parts } from "../parts.ts";
import type { AddOptions } from "./add-options.ts";
import { type Draft, ownAuth } from "./draft.ts";
import { documentOf, schemaFileOf } from "./files.ts";
import { requireTools } from "./locate.ts";
import { isModule } from "./sources-in.ts";

/** The schema file that `add` writes for a namespace. The hosts and variables that its code may use are pinned in it. */
export async function draftFromFlowMcp(
  parts: Parts,
  found: FlowMcpNamespace,
  location: string,
  options: AddOptions,
): Promise<Draft> {
  const { namespace = found.service.namespace, baseUrl, ca } = options;
  const copy = documentOf(parts.paths, namespace);
  const schemaText = stringify(
    {
      namespace,
      description: found.service.description,
      flowmcp: relative(parts.paths.catalog, copy),
      refresh_from: isModule(location) ? location : found.folder,
      ...(baseUrl ? { base_url: baseUrl } : { origins: found.service.origins }),
      ...credentialsOf(found, namespace, options),
      tls: ca && { ca: resolvePath(ca, ".") },
    },
    { lineWidth: 0, aliasDuplicateObjects: false },
  );
  const schema = await parseDocument(schemaText, schemaFileOf(parts.paths, namespace));
  const loaded = await loadSchemaFile(schema, { flowmcp: found.load });
  const service = await readSchemaFile(schema);
  return { service, schemaText, documentText: found.copy, loaded, notes: withheld(parts, service, schema.file) };
}

/** For a person who has set a key under FlowMCP's name for it, and expects it to be used. */
function withheld({ credentials }: Parts, { server_params = {} }: Service, file: string): Problem[] {
  return Object.entries(server_params)
    .filter(([name, { env }]) => credentials(name) && !credentials(env))
    .map(([name, { env }]) => ({
      severity: "warning",
      file,
      message: `asks for ${name}, which is set and is not given to it. If it is meant for this API, write it in place of ${env} in this file.`,
    }));
}

/** `--auth-env` names the variable for the one server parameter, or a credential for schemas that have none. */
function credentialsOf({ service }: FlowMcpNamespace, namespace: string, options: AddOptions) {
  const { authEnv, authHeader } = options;
  const params = Object.entries(service.server_params);
  const isRenaming = authEnv && !authHeader && params.length > 0;
  if (isRenaming && params.length > 1) {
    throw new ToolrailError(
      "INVALID_ARGUMENT",
      `--auth-env names one variable, and ${service.namespace} reads ${params.length}`,
      "Leave it out, then change server_params in the schema file.",
    );
  }
  const named = params.map(([name, param]) => [
    name,
    { ...param, env: isRenaming ? authEnv : serverParamVariable(namespace, name) },
  ]);
  return {
    ...(named.length > 0 && { server_params: Object.fromEntries(named) }),
    ...(authEnv && !isRenaming && { auth: ownAuth(authEnv, options) }),
  };
}

/** Reads each folder once, however many namespaces come from it. */
export type FlowMcpReader = (path: string) => Promise<FlowMcpInspection>;

export function flowMcpReader(): FlowMcpReader {
  const read = new Map<string, Promise<FlowMcpInspection>>();
  return (path) => {
    const inspection = read.get(path) ?? inspectFlowMcp(path);
    read.set(path, inspection);
    return inspection;
  };
}

/** A new copy for the schema file whose copy is at `stored`. Throws if it would give no tool. */
export async function freshCopy(
  { namespaces, problems }: FlowMcpInspection,
  from: string,
  stored: string,
  service: Service,
): Promise<{ text: string; problems: Problem[] }> {
  const named = (name: string | undefined) => namespaces.find((each) => each.service.namespace === name);
  // It may have been added under another name than its schemas have.
  const found = named(service.namespace) ?? named((await inspectFlowMcp(stored)).namespaces[0]?.service.namespace);
  if (!found) {
    const broken = problems.find(({ severity }) => severity === "error");
    throw invalidFile(broken ?? { file: from, message: `has no FlowMCP schema for ${service.namespace}` });
  }
  const loaded = await found.load(stored, service);
  requireTools(loaded, from);
  return { text: found.copy, problems: errorsFirst([...problems, ...loaded.problems]) };
}

export function errorsFirst(problems: Problem[]): Problem[] {
  return problems.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
}
