import { createHash } from "node:crypto";
import { isRecord, toFailure } from "@toolrail/error-shape";
import { type Listing, listTools, loadListing } from "@toolrail/mcp-adapter/source";
import { type Loaded, readDocument, type Service } from "@toolrail/schema-core";
import { writeWhole } from "@toolrail/schema-core/files";
import type { Parts } from "../parts.ts";
import { documentOf } from "./files.ts";
import type { FreshCopy } from "./fresh-copy.ts";
import { requireTools } from "./locate.ts";

/** Somebody is waiting for a search, which `add` and `refresh` need not mind. */
const UNASKED_SECONDS = 10;

export type Reaching = Pick<Parts, "paths" | "credentials" | "variables">;

const markOf = ({ mcp }: Service) => createHash("sha256").update(JSON.stringify(mcp)).digest("hex");

export const askServer = ({ credentials, variables }: Reaching, service: Service): Promise<Listing> =>
  listTools(service, { credentials, env: variables });

/** A list is stored under a mark of its server. `others` stay, or two files with one namespace would evict each other for ever. */
export const storedText = (listing: Listing, service: Service, others = {}) =>
  JSON.stringify({ ...others, [markOf(service)]: listing });

export function loadStored({ paths }: Reaching, listing: Listing, service: Service, file: string): Loaded {
  return { ...loadListing(listing, service, file), files: [documentOf(paths, service.namespace)] };
}

/** The tools of a catalog file, from the stored list. Only if there is none for this server is the server asked. */
export async function importMcp(parts: Reaching, file: string, service: Service): Promise<Loaded> {
  const copy = documentOf(parts.paths, service.namespace);
  const stored = (await readDocument(copy).catch(() => undefined))?.value;
  const all = isRecord(stored) ? stored : {};
  const own = all[markOf(service)];
  if (isRecord(own) && Array.isArray(own.tools)) return loadStored(parts, own as Listing, service, file);
  try {
    const timeout_seconds = Math.min(service.timeout_seconds ?? UNASKED_SECONDS, UNASKED_SECONDS);
    const listing = await askServer(parts, { ...service, timeout_seconds });
    writeWhole(copy, storedText(listing, service, all));
    return loadStored(parts, listing, service, file);
  } catch (error) {
    const message = `has no tools until toolrail refresh ${service.namespace} succeeds: ${causeOf(error)}`;
    return { tools: [], files: [copy], problems: [{ severity: "error", file, message }] };
  }
}

/** Asks again. Throws if the server fails or has no tools. */
export async function freshListing(parts: Reaching, file: string, service: Service): Promise<FreshCopy> {
  const listing = await askServer(parts, service);
  const loaded = loadStored(parts, listing, service, file);
  requireTools(loaded, file);
  return {
    file: documentOf(parts.paths, service.namespace),
    text: storedText(listing, service),
    problems: loaded.problems,
  };
}

/** Why a server gave no list, in one line, with the last that it said. */
export function causeOf(thrown: unknown): string {
  const { message, upstream } = toFailure(thrown).error;
  return typeof upstream === "string" ? `${message} (${upstream.replace(/\s+/g, " ").slice(-300)})` : message;
}
