import { basename, dirname } from "node:path";
import { ToolrailError, toFailure } from "@toolrail/error-shape";
import {
  type Document,
  loadSchemaFile,
  type Problem,
  parseDocument,
  readSchemaFile,
  resolvePath,
  toNamespace,
} from "@toolrail/schema-core";
import { stringify } from "yaml";
import type { Parts } from "../../parts.ts";
import type { AddOptions } from "../add-options.ts";
import { filesInTheWay } from "../belongings.ts";
import { type Draft, ownAuth } from "../draft.ts";
import { schemaFileOf } from "../files.ts";
import { requireTools } from "../locate.ts";
import { type Entry, isToolrail, readEntry, settingsOf } from "./entry.ts";
import { createVault } from "./secrets.ts";
import { askServer, causeOf, loadStored, storedText } from "./stored.ts";

/** The server that a command starts, from the current folder. */
export function draftFromCommand(parts: Parts, [command, ...args]: string[], options: AddOptions): Promise<Draft> {
  const env = Object.fromEntries(
    (options.env ?? []).map((given) => {
      const [name, ...value] = given.split("=");
      return [name, value.length > 0 ? value.join("=") : `\${${name}}`];
    }),
  );
  return draftFromEntry(parts, readEntry({ command, args, env }), ".", options);
}

export function draftFromEndpoint(parts: Parts, url: string, options: AddOptions): Promise<Draft> {
  return draftFromEntry(parts, readEntry({ url }), ".", options);
}

/** The endpoint at a URL that gave no document, if there is one. It is offered a credential only if it demands one. */
export async function draftIfEndpoint(parts: Parts, url: string, options: AddOptions): Promise<Draft | undefined> {
  const isEndpoint = await draftFromEndpoint(parts, url, { ca: options.ca }).then(
    () => true,
    (error: unknown) => options.authEnv && [401, 403].includes(toFailure(error).error.status ?? 0),
  );
  return isEndpoint ? draftFromEndpoint(parts, url, options) : undefined;
}

/** A namespace for each of a client's servers. They are asked together, and one that fails costs only itself. */
export async function draftsFromClient(
  parts: Parts,
  { file }: Document,
  servers: Record<string, unknown>,
  options: AddOptions,
): Promise<{ drafts: Draft[]; problems: Problem[] }> {
  const names = Object.keys(servers);
  if (options.authEnv || (options.namespace && names.length > 1)) {
    const flag = options.authEnv ? "--auth-env" : "--namespace";
    throw new ToolrailError(
      "INVALID_ARGUMENT",
      `${flag} is for one server, and ${file} lists its own`,
      `Leave out ${flag}.`,
    );
  }
  const taken = new Map<string, string>();
  const settle = async (name: string): Promise<Draft | Problem> => {
    const leftOut = (severity: Problem["severity"], cause: string) => ({
      severity,
      file,
      message: `${name} is left out: ${cause}`,
    });
    try {
      const entry = readEntry(servers[name]);
      if (isToolrail(entry)) return leftOut("warning", "it is Toolrail itself");
      if (entry.disabled || entry.enabled === false) return leftOut("warning", "it is disabled");
      const namespace = options.namespace ?? toNamespace(name);
      const first = names.find((other) => toNamespace(other) === toNamespace(name));
      if (first !== name) return leftOut("error", `${first} has the same namespace, ${namespace}`);
      await filesInTheWay(parts, namespace, [], options);
      return await draftFromEntry(parts, entry, dirname(file), { ...options, namespace }, taken);
    } catch (error) {
      return leftOut("error", causeOf(error));
    }
  };
  const settled = await Promise.all(names.map(settle));
  return {
    drafts: settled.filter((each) => "service" in each),
    problems: settled.filter((each) => "severity" in each),
  };
}

/** A person's schema file with `mcp`, whose server is asked now. */
export async function withListing(parts: Parts, schema: Document, schemaText: string): Promise<Draft> {
  const service = await readSchemaFile(schema);
  const listing = await askServer(parts, service);
  const loaded = await loadSchemaFile(schema, { mcp: async (file) => loadStored(parts, listing, service, file) });
  return { service, schemaText, documentText: storedText(listing, service), loaded, notes: [] };
}

async function draftFromEntry(
  parts: Parts,
  entry: Entry,
  folder: string,
  options: AddOptions,
  taken?: Map<string, string>,
): Promise<Draft> {
  const { namespace: given, authEnv, ca, trustHints } = options;
  if (options.baseUrl || (entry.command && authEnv)) {
    const flag = options.baseUrl ? "--base-url" : "--auth-env";
    throw new ToolrailError(
      "INVALID_ARGUMENT",
      `${flag} is not for this MCP server`,
      "Leave it out. --env gives a command a variable.",
    );
  }
  const vault = createVault(parts.credentials, taken);
  const settings = {
    ...settingsOf(entry, given ?? "mcp", folder, vault),
    ...(authEnv && { auth: ownAuth(authEnv, options) }),
    tls: ca && !entry.command ? { ca: resolvePath(ca, ".") } : undefined,
    trust_hints: trustHints,
  };
  const named = async (namespace: string) => {
    const schemaText = stringify({ namespace, ...settings }, { lineWidth: 0, aliasDuplicateObjects: false });
    const schema = await parseDocument(schemaText, schemaFileOf(parts.paths, namespace));
    return { schemaText, schema, service: await readSchemaFile(schema) };
  };

  parts.progress(`Asking ${given ?? "the MCP server"} for its tools`);
  const listing = await askServer({ ...parts, credentials: vault.credentials }, (await named(given ?? "mcp")).service);
  const { schemaText, schema, service } = await named(given ?? namespaceFor(listing.name));
  const loaded = await loadSchemaFile(schema, { mcp: async (file) => loadStored(parts, listing, service, file) });
  requireTools(loaded, service.namespace);
  return {
    service,
    schemaText,
    documentText: storedText(listing, service),
    loaded,
    notes: [],
    secrets: [...vault.secrets],
  };
}

/** `files` for a server that calls itself `acme/files-mcp-server`. */
function namespaceFor(serverName: string): string {
  return toNamespace(
    basename(serverName)
      .replaceAll("_", "-")
      .replace(/\b(mcp|servers?)\b/gi, ""),
  );
}
