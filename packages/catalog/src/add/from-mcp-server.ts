import { basename } from "node:path";
import { ToolrailError, toFailure } from "@toolrail/error-shape";
import type { Listing } from "@toolrail/mcp-adapter/source";
import { loadSchemaFile } from "@toolrail/schema-core";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { resolvePath } from "@toolrail/schema-core/files";
import type { CatalogContext } from "../context.ts";
import { requireTools } from "../locate.ts";
import { askServer, loadStored, storedText } from "../mcp-listing.ts";
import { type Draft, newSchemaFile, ownAuth } from "./draft.ts";
import { type Entry, readEntry, settingsOf } from "./mcp-entry.ts";
import type { AddOptions } from "./options.ts";
import { createVault } from "./secrets.ts";

/** The server that a command starts, from the current folder. */
export async function draftFromCommand(
  context: CatalogContext,
  [command, ...args]: string[],
  options: AddOptions,
): Promise<Draft> {
  const env = Object.fromEntries(
    (options.env ?? []).map((given) => {
      const [name, ...value] = given.split("=");
      return [name, value.length > 0 ? value.join("=") : `\${${name}}`];
    }),
  );
  return (await planServer(context, readEntry({ command, args, env }), ".", options)).draft();
}

export async function draftFromEndpoint(context: CatalogContext, url: string, options: AddOptions): Promise<Draft> {
  return (await planServer(context, readEntry({ url }), ".", options)).draft();
}

/** The endpoint at a URL that gave no document, if there is one. It is offered a credential only if it demands one. */
export async function draftIfEndpoint(
  context: CatalogContext,
  url: string,
  options: AddOptions,
): Promise<Draft | undefined> {
  const isEndpoint = await draftFromEndpoint(context, url, { ca: options.ca }).then(
    () => true,
    (error: unknown) => options.authEnv && [401, 403].includes(toFailure(error).error.status ?? 0),
  );
  return isEndpoint ? draftFromEndpoint(context, url, options) : undefined;
}

/** A schema file with `mcp`, and the tools that its server has just listed. */
export async function draftFromListing(
  context: CatalogContext,
  { schemaText, schema, service }: Awaited<ReturnType<typeof newSchemaFile>>,
  listing: Listing,
): Promise<Draft> {
  const loaded = await loadSchemaFile(schema, { mcp: async (file) => loadStored(context, listing, service, file) });
  return { service, schemaText, documentText: storedText(listing, service), loaded, notes: [] };
}

/** An entry's settings, checked. Its server is not reached until `draft` is called. */
export async function planServer(
  context: CatalogContext,
  entry: Entry,
  folder: string,
  options: AddOptions,
  taken?: Map<string, string>,
) {
  const { namespace: given, authEnv, ca, trustHints } = options;
  if (options.baseUrl || (entry.command && authEnv)) {
    const flag = options.baseUrl ? "--base-url" : "--auth-env";
    throw new ToolrailError(
      "INVALID_ARGUMENT",
      `${flag} is not for this MCP server`,
      "Leave it out. --env gives a command a variable.",
    );
  }
  const vault = createVault(context, taken);
  const settings = {
    ...settingsOf(entry, given ?? "mcp", folder, vault),
    ...(authEnv && { auth: ownAuth(authEnv, options) }),
    tls: ca && !entry.command ? { ca: resolvePath(ca, ".") } : undefined,
    trust_hints: trustHints,
  };
  const { service } = await newSchemaFile(context, { namespace: given ?? "mcp", ...settings });

  async function draft(): Promise<Draft> {
    context.progress(`Asking ${given ?? "the MCP server"} for its tools`);
    const listing = await askServer({ ...context, credentials: vault.credentials }, service);
    const namespace = given ?? namespaceFor(listing.name);
    const drafted = await draftFromListing(context, await newSchemaFile(context, { namespace, ...settings }), listing);
    requireTools(drafted.loaded, namespace);
    return { ...drafted, secrets: [...vault.secrets] };
  }
  return { service, secrets: vault.secrets, draft };
}

/** `files` for a server that calls itself `acme/files-mcp-server`. */
function namespaceFor(serverName: string): string {
  return toNamespace(
    basename(serverName)
      .replaceAll("_", "-")
      .replace(/\b(mcp|servers?)\b/gi, ""),
  );
}
