import { createHash } from "node:crypto";
import { isRecord, ToolrailError, toFailure } from "@toolrail/error-shape";
import {
  type AdapterHost,
  type FreshCopy,
  type Loaded,
  type RefreshRequest,
  readDocument,
  type Tool,
} from "@toolrail/schema-core";
import type { McpService } from "./format.ts";
import { type Listing, listWithHost } from "./listing.ts";
import { loadListing } from "./tools.ts";

/** The time limit for a listing that a search is waiting for. `add` and `refresh` can wait longer. */
const MAX_IMPORT_SECONDS = 10;

const hashServer = ({ mcp }: McpService) => createHash("sha256").update(JSON.stringify(mcp)).digest("hex");

/**
 * The text of a stored copy, which holds each listing under a hash of its server. `others` are kept, because two files
 * with one namespace would otherwise keep evicting each other.
 */
export const toStoredText = (listing: Listing, service: McpService, others = {}) =>
  JSON.stringify({ ...others, [hashServer(service)]: listing });

export function loadStored(listing: Listing, service: McpService, file: string, host: AdapterHost): Loaded {
  return { ...loadListing(listing, service, file), files: [host.copyPath(service.namespace)] };
}

/** Reads all stored listings, this server's own, and the one last used, which differs if `mcp` has been edited. */
async function readListings(service: McpService, host: AdapterHost) {
  const stored = (await readDocument(host.copyPath(service.namespace)).catch(() => undefined))?.value;
  const listings = Object.entries(isRecord(stored) ? stored : {}).filter(
    (entry): entry is [string, Listing] => isRecord(entry[1]) && Array.isArray(entry[1].tools),
  );
  const all = Object.fromEntries(listings);
  const own = all[hashServer(service)];
  const last = own ?? listings.at(-1)?.[1];
  return { all, own, last: last?.awaits_login ? undefined : last };
}

/** Asks a server again. It keeps the name that it first gave, since a model reads that as the namespace's description. */
async function listAgain(service: McpService, host: AdapterHost, last?: Listing): Promise<Listing> {
  const listing = await listWithHost(service, host);
  if (listing.awaits_login && last) {
    const { namespace } = service;
    throw new ToolrailError("LOGIN_REQUIRED", `${namespace} needs a sign-in`, `Run toolrail login ${namespace}.`);
  }
  return last ? { ...listing, name: last.name } : listing;
}

/** The tools of the listing that was last stored, if there is one. */
export async function readStoredTools(
  file: string,
  service: McpService,
  host: AdapterHost,
): Promise<Tool[] | undefined> {
  const { last } = await readListings(service, host);
  return last && loadListing(last, service, file).tools;
}

/** Loads the tools of a catalog file from the stored listing. The server is asked only if none is stored for it. */
export async function importListing(file: string, service: McpService, host: AdapterHost): Promise<Loaded> {
  const { namespace } = service;
  const { all, own, last } = await readListings(service, host);
  if (own) return loadStored(own, service, file, host);
  try {
    const timeout_seconds = Math.min(service.timeout_seconds ?? MAX_IMPORT_SECONDS, MAX_IMPORT_SECONDS);
    const listing = await listAgain({ ...service, timeout_seconds }, host, last);
    const loaded = loadStored(listing, service, file, host);
    // A person who edits an argument or a variable has not read what the server now says, so changes are held.
    const before = last && loadListing(last, service, file).tools;
    await host.replaceCopy(namespace, toStoredText(listing, service, all), { before, after: loaded.tools });
    return loaded;
  } catch (error) {
    const message = `has no tools until toolrail refresh ${namespace} succeeds: ${describeFailure(error)}`;
    return { tools: [], files: [host.copyPath(namespace)], problems: [{ severity: "error", file, message }] };
  }
}

/** Asks the server for its tools again. Throws if it fails. */
export async function refreshListing({ from, service }: RefreshRequest, host: AdapterHost): Promise<FreshCopy> {
  const listing = await listAgain(service, host, (await readListings(service, host)).last);
  return { copy: toStoredText(listing, service), loaded: loadStored(listing, service, from, host) };
}

/** Says in one line why a server gave no listing, with the end of its own output. */
export function describeFailure(thrown: unknown): string {
  const { message, upstream } = toFailure(thrown).error;
  return typeof upstream === "string" ? `${message} (${upstream.replace(/\s+/g, " ").slice(-300)})` : message;
}
