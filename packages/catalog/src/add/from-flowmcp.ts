import { relative } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { type FlowMcpNamespace, serverParamVariable } from "@toolrail/flowmcp-adapter";
import { loadSchemaFile, type Problem, type Service } from "@toolrail/schema-core";
import { resolvePath } from "@toolrail/schema-core/files";
import type { CatalogContext } from "../context.ts";
import { documentOf } from "../files.ts";
import { isModule } from "../sources-in.ts";
import { type Draft, newSchemaFile, ownAuth } from "./draft.ts";
import type { AddOptions } from "./options.ts";

/** The schema file that `add` writes for a namespace. The hosts and variables that its code may use are pinned in it. */
export async function draftFromFlowMcp(
  context: CatalogContext,
  found: FlowMcpNamespace,
  location: string,
  options: AddOptions,
): Promise<Draft> {
  const { namespace = found.service.namespace, baseUrl, ca } = options;
  const copy = documentOf(context.paths, namespace);
  const { schemaText, schema, service } = await newSchemaFile(context, {
    namespace,
    description: found.service.description,
    flowmcp: relative(context.paths.catalog, copy),
    refresh_from: isModule(location) ? location : found.folder,
    ...(baseUrl ? { base_url: baseUrl } : { origins: found.service.origins }),
    ...credentialsOf(found, namespace, options),
    tls: ca && { ca: resolvePath(ca, ".") },
  });
  const loaded = await loadSchemaFile(schema, { flowmcp: found.load });
  return { service, schemaText, documentText: found.copy, loaded, notes: withheld(context, service, schema.file) };
}

/** For a person who has set a key under FlowMCP's name for it, and expects it to be used. */
function withheld({ credentials }: CatalogContext, { server_params = {} }: Service, file: string): Problem[] {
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
