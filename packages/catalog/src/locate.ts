import { ToolrailError } from "@toolrail/error-shape";
import type { FetchedDocument } from "@toolrail/http-adapter";
import { bundleOpenApi } from "@toolrail/openapi-adapter";
import { type Auth, type Document, type Loaded, parseDocument, readDocument, type Tls } from "@toolrail/schema-core";
import { invalidFile } from "@toolrail/schema-core/files";
import type { CatalogContext } from "./context.ts";

/** What it takes to fetch a document. */
export type Access = { auth?: Auth; tls?: Tls };

export const isUrl = (location: string) => /^https?:\/\//i.test(location);

/** A URL as it may be shown: its query can hold a token. */
const shown = (location: string) => (isUrl(location) ? location.replace(/[?#].*/s, "") : location);

/** Reads a path, or fetches a URL. The `file` of a fetched document is where its redirects ended. */
export async function readLocation(context: CatalogContext, location: string, access: Access): Promise<Document> {
  if (!isUrl(location)) return readDocument(location);
  const { text, url } = await fetchText(context, location, access);
  return parseDocument(text, url);
}

/** An OpenAPI document with all its parts in one value, fit to store. */
export async function bundle(context: CatalogContext, document: Document, access: Access) {
  const fetchPart = isUrl(document.file) ? (url: string) => fetchText(context, url, access) : undefined;
  const { value, problems, doubts } = await bundleOpenApi(document, fetchPart);
  return { document: { ...document, value }, problems: [...problems, ...doubts] };
}

/** Refuses a file that gives no tool, with its first fault as the cause. */
export function requireTools({ tools, problems }: Loaded, file: string): void {
  if (tools.length > 0) return;
  const cause = problems.find(({ severity }) => severity === "error") ?? problems[0];
  throw invalidFile(cause ?? { file, message: "describes no tools" });
}

async function fetchText(context: CatalogContext, url: string, { auth, tls }: Access): Promise<FetchedDocument> {
  if (!URL.canParse(url) || new URL(url).username || new URL(url).password) {
    throw new ToolrailError(
      "INVALID_ARGUMENT",
      "The URL is not valid, or holds a user or password",
      "Give a plain URL, and name a variable with --auth-env.",
    );
  }
  context.progress(`Fetching ${shown(url)}`);
  const { fetchDocument } = await import("@toolrail/http-adapter");
  return fetchDocument(url, { auth: auth && [auth], tls, credentials: context.credentials, env: context.variables() });
}
