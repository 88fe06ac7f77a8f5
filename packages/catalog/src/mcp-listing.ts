import { createHash } from "node:crypto";
import { isRecord, toFailure } from "@toolrail/error-shape";
import { type Listing, listTools, loadListing } from "@toolrail/mcp-adapter/source";
import { type Loaded, readDocument, type Service, type Tool } from "@toolrail/schema-core";
import { writeWhole } from "@toolrail/schema-core/files";
import type { CatalogContext } from "./context.ts";
import { documentOf } from "./files.ts";
import type { FreshCopy } from "./fresh-copy.ts";
import { holdChanges } from "./holds/accepted.ts";
import { requireTools } from "./locate.ts";

/** Somebody is waiting for a search, which `add` and `refresh` need not mind. */
const UNASKED_SECONDS = 10;

export type Reaching = Pick<CatalogContext, "paths" | "credentials" | "variables">;

const markOf = ({ mcp }: Service) => createHash("sha256").update(JSON.stringify(mcp)).digest("hex");

export const askServer = ({ credentials, variables }: Reaching, service: Service): Promise<Listing> =>
  listTools(service, { credentials, env: variables });

/** A list is stored under a mark of its server. `others` stay, or two files with one namespace would evict each other for ever. */
export const storedText = (listing: Listing, service: Service, others = {}) =>
  JSON.stringify({ ...others, [markOf(service)]: listing });

export function loadStored({ paths }: Reaching, listing: Listing, service: Service, file: string): Loaded {
  return { ...loadListing(listing, service, file), files: [documentOf(paths, service.namespace)] };
}

/** The stored lists, this server's among them, and the one that its tools last came from: `mcp` may have changed since. */
async function readListings({ paths }: Reaching, service: Service) {
  const stored = (await readDocument(documentOf(paths, service.namespace)).catch(() => undefined))?.value;
  const listings = Object.entries(isRecord(stored) ? stored : {}).filter(
    (entry): entry is [string, Listing] => isRecord(entry[1]) && Array.isArray(entry[1].tools),
  );
  const all = Object.fromEntries(listings);
  const own = all[markOf(service)];
  return { all, own, last: own ?? listings.at(-1)?.[1] };
}

/** Asks a server again. It keeps the name that it first gave, since a model reads that as the namespace's description. */
async function askAgain(context: Reaching, service: Service, last: Listing | undefined): Promise<Listing> {
  const listing = await askServer(context, service);
  return last ? { ...listing, name: last.name } : listing;
}

/** The tools of the list that was last stored, if there is one. */
export async function lastListedTools(context: Reaching, file: string, service: Service): Promise<Tool[] | undefined> {
  const { last } = await readListings(context, service);
  return last && loadListing(last, service, file).tools;
}

/** The tools of a catalog file, from the stored list. Only if there is none for this server is the server asked. */
export async function importMcp(context: Reaching, file: string, service: Service): Promise<Loaded> {
  const copy = documentOf(context.paths, service.namespace);
  const { all, own, last } = await readListings(context, service);
  if (own) return loadStored(context, own, service, file);
  try {
    const timeout_seconds = Math.min(service.timeout_seconds ?? UNASKED_SECONDS, UNASKED_SECONDS);
    const listing = await askAgain(context, { ...service, timeout_seconds }, last);
    const loaded = loadStored(context, listing, service, file);
    // A person who edits an argument or a variable has not read what the server now says.
    if (last) await holdChanges(copy, loadListing(last, service, file).tools, loaded.tools);
    writeWhole(copy, storedText(listing, service, all));
    return loaded;
  } catch (error) {
    const message = `has no tools until toolrail refresh ${service.namespace} succeeds: ${causeOf(error)}`;
    return { tools: [], files: [copy], problems: [{ severity: "error", file, message }] };
  }
}

/** Asks again. Throws if the server fails or has no tools. */
export async function freshListing(context: Reaching, file: string, service: Service): Promise<FreshCopy> {
  const listing = await askAgain(context, service, (await readListings(context, service)).last);
  const loaded = loadStored(context, listing, service, file);
  requireTools(loaded, file);
  return { text: storedText(listing, service), tools: loaded.tools, problems: loaded.problems };
}

/** Why a server gave no list, in one line, with the last that it said. */
export function causeOf(thrown: unknown): string {
  const { message, upstream } = toFailure(thrown).error;
  return typeof upstream === "string" ? `${message} (${upstream.replace(/\s+/g, " ").slice(-300)})` : message;
}
