import { basename } from "node:path";
import { ToolrailError, toFailure } from "@toolrail/error-shape";
import { proxiedFetch } from "@toolrail/http-adapter";
import type { AddHost, Auth, Proposal } from "@toolrail/schema-core";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { requireTools } from "@toolrail/schema-core/files";
import type { McpService } from "../source/format.ts";
import { type Listing, listTools, listWithHost } from "../source/listing.ts";
import { loadStored, toStoredText } from "../source/stored-listing.ts";
import { loadListing } from "../source/tools.ts";
import { requireConsent } from "./consent.ts";
import { type Entry, readEntry, toSettings } from "./entry.ts";
import { createVault } from "./secrets.ts";
import { toFilters } from "./switches.ts";

/** Proposes the server that a command starts from the current folder. */
export async function proposeCommand([command, ...args]: string[], host: AddHost): Promise<Proposal> {
  const env = Object.fromEntries(
    (host.options.env ?? []).map((given) => {
      const [name, ...value] = given.split("=");
      return [name, value.length > 0 ? value.join("=") : `\${${name}}`];
    }),
  );
  return (await planServer(readEntry({ command, args, env }), ".", host)).propose();
}

export async function proposeEndpoint(url: string, host: AddHost): Promise<Proposal> {
  return (await planServer(readEntry({ url }), ".", host)).propose();
}

/** Proposes the endpoint at a URL that gave no document, if there is one. It gets a credential only if it demands one. */
export async function proposeIfEndpoint(url: string, host: AddHost): Promise<Proposal | undefined> {
  const isEndpoint = await proposeEndpoint(url, { ...host, options: {}, auth: undefined }).then(
    () => true,
    (error: unknown) => host.auth && [401, 403].includes(toFailure(error).error.status ?? 0),
  );
  return isEndpoint ? proposeEndpoint(url, host) : undefined;
}

/** Proposes the server that a person's schema file names, once they have agreed to reach it. */
export async function proposeSchemaFile(file: string, service: McpService, host: AddHost): Promise<Proposal> {
  await requireConsent(file, [{ service }], host.options);
  const listing = await listWithHost(service, host);
  return toProposal({ namespace: service.namespace, trust_hints: host.options.trustHints }, listing, service, host);
}

function toProposal(settings: Proposal["settings"], listing: Listing, service: McpService, host: AddHost): Proposal {
  return {
    settings,
    copy: toStoredText(listing, service),
    load: async (file, final) => loadStored(listing, final, file, host),
  };
}

/** Checks the settings of an entry. Its server is not reached until `propose` is called. */
export async function planServer(entry: Entry, folder: string, host: AddHost, taken?: Map<string, string>) {
  const { namespace: given, baseUrl, trustHints } = host.options;
  if (baseUrl || (entry.command && host.auth)) {
    throw new ToolrailError(
      "INVALID_ARGUMENT",
      `${baseUrl ? "--base-url" : "--auth-env"} is not for this MCP server`,
      "Leave it out. --env gives a command a variable.",
    );
  }
  const vault = createVault(host, taken);
  const settings = {
    ...toSettings(entry, given ?? "mcp", folder, vault),
    ...(host.auth && { auth: [host.auth] }),
    tls: entry.command ? undefined : host.tls,
    trust_hints: trustHints,
  };
  const service: McpService = await host.checkSettings({ namespace: given ?? "mcp", ...settings });

  /** A server that refuses a request with no credential may say how to sign in. */
  async function orFindSignIn(error: unknown): Promise<Auth> {
    const isRefused = toFailure(error).error.status === 401 && !service.auth?.length;
    const auth = isRefused && entry.url && (await findSignIn(entry.url, host));
    if (auth) return auth;
    throw error;
  }

  function proposeSignIn(auth: Auth): Proposal {
    const namespace = given ?? namespaceForHost(new URL(entry.url ?? "").hostname);
    const listing: Listing = { name: namespace, tools: [], awaits_login: true };
    return {
      ...toProposal({ namespace, ...settings, ...toFilters(entry, []), auth: [auth] }, listing, service, host),
      secrets: [...vault.secrets],
    };
  }

  async function propose(): Promise<Proposal> {
    host.progress(`Asking ${given ?? "the MCP server"} for its tools`);
    const listing = await listTools(service, { credentials: vault.credentials, env: host.env }).catch(orFindSignIn);
    if ("type" in listing) return proposeSignIn(listing);
    const namespace = given ?? namespaceFor(listing.name);
    const loaded = loadListing(listing, { ...service, namespace }, namespace);
    requireTools(loaded, namespace);
    return {
      ...toProposal({ namespace, ...settings, ...toFilters(entry, loaded.tools) }, listing, service, host),
      secrets: [...vault.secrets],
    };
  }
  return { service, secrets: vault.secrets, propose };
}

/** Gives `files` for a server that calls itself `acme/files-mcp-server`. */
function namespaceFor(serverName: string): string {
  return toNamespace(
    basename(serverName)
      .replaceAll("_", "-")
      .replace(/\b(mcp|servers?)\b/gi, ""),
  );
}

/** Gives `acme` for `mcp.acme.com`. */
function namespaceForHost(hostname: string): string {
  const labels = /^[\d.]+$|:/.test(hostname) ? [] : hostname.split(".");
  return toNamespace(labels.find((label) => !["mcp", "api", "www"].includes(label)) ?? "mcp");
}

async function findSignIn(url: string, host: AddHost): Promise<Auth | undefined> {
  const { discoverSignIn } = await import("@toolrail/oauth");
  const http = proxiedFetch(host.env);
  return discoverSignIn(url, http.fetch).finally(http.close);
}
