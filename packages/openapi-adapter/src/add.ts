import { basename, extname } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import {
  type AdapterHost,
  type AddHost,
  type AddInput,
  type Document,
  type FetchAccess,
  type FreshCopy,
  type Loaded,
  type Problem,
  type Proposal,
  type RefreshRequest,
  readDocument,
} from "@toolrail/schema-core";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { invalidFile, isUrl } from "@toolrail/schema-core/files";
import { bundleOpenApi } from "./document/bundle.ts";
import { newlyMissingParts } from "./document/parts.ts";
import { isOpenApi } from "./document/version.ts";
import { type Inspection, inspectOpenApi, titleOf } from "./inspect.ts";
import { loadOpenApi, NO_OPERATIONS } from "./load.ts";
import { openIdMethod } from "./service/schemes.ts";
import { recordOf } from "./values.ts";

/** Words in a title or a file's name that say nothing about which API it is. */
const FILLER =
  /\b(apis?|rest(ful)?|openapi|swagger|oas|spec(ification)?|schema|docs?|documentation|index|the|official|web|http|v?\d+(\.\d+)*)\b|'s\b/gi;

/** Proposes the schema file for an OpenAPI document. It pins the hosts and credentials, so that no refresh can change them. */
export async function proposeOpenApi(
  { location, document: original, access }: AddInput & { kind: "document" },
  host: AddHost,
): Promise<Proposal> {
  const { document, problems } = await bundle(original, access, host);
  const { namespace = namespaceFor(location, document.value), baseUrl } = host.options;
  const { description, origins, server_variables, auth, notes } = await inspectWithDiscovery(
    document.value,
    namespace,
    host,
  );
  const servers = {
    // A fetched document is trusted to name its own server, and no further hosts.
    origins: isUrl(location) ? origins.slice(0, 1) : origins,
    ...(Object.keys(server_variables).length > 0 && { server_variables }),
  };
  host.progress(`Importing ${namespace}`);
  return {
    settings: { namespace, description, ...(!baseUrl && servers), auth },
    copy: JSON.stringify(document.value),
    load: (_, service) => loadOpenApi(document, service).then(withTokenAdvice),
    notes: [...problems, ...notes.map((message): Problem => ({ severity: "warning", file: document.file, message }))],
  };
}

/** Some servers give a document without its operations to a reader who has no token. */
function withTokenAdvice(loaded: Loaded): Loaded {
  const message = `${NO_OPERATIONS}. If its server lists them only for a token, add it again with --document-env`;
  return {
    ...loaded,
    problems: loaded.problems.map((each) => (each.message === NO_OPERATIONS ? { ...each, message } : each)),
  };
}

/** A namespace has one sign-in, so only the first OpenID Connect provider is asked for its endpoints. It gets no credential. */
async function inspectWithDiscovery(value: unknown, namespace: string, host: AddHost): Promise<Inspection> {
  const inspection = inspectOpenApi(value, { namespace });
  const [first] = inspection.openid_urls;
  if (!first) return inspection;
  const [scheme, url] = first;
  const method = await host
    .fetchText(url, { tls: host.tls })
    .then(({ text }) => openIdMethod(recordOf(JSON.parse(text)), url))
    .catch(() => undefined);
  if (method) return inspectOpenApi(value, { namespace, discovered: new Map([[scheme, method]]) });
  const note = `${url} gave no endpoints to sign in with. Use a token, or write them under auth in the schema file.`;
  return { ...inspection, notes: [...inspection.notes, note] };
}

/** Reads a document and its parts again. */
export async function refreshOpenApi(
  { from, copyPath, service }: RefreshRequest,
  host: AdapterHost,
): Promise<FreshCopy> {
  const access = { auth: service.refresh_auth, tls: service.tls };
  const fresh = await host.readDocument(from, access);
  if (!isOpenApi(fresh.value)) throw invalidFile({ file: fresh.file, message: "is not an OpenAPI document" });
  const { document, problems } = await bundle(fresh, access, host);
  if (problems.length > 0) await requireParts(document, copyPath);
  return { copy: JSON.stringify(document.value), loaded: await loadOpenApi(document, service), problems };
}

/** Joins a document and all its parts into one value that can be stored. */
async function bundle(document: Document, access: FetchAccess, host: AdapterHost) {
  const fetchPart = isUrl(document.file) ? (url: string) => host.fetchText(url, access) : undefined;
  const { value, problems, doubts } = await bundleOpenApi(document, fetchPart);
  return { document: { ...document, value }, problems: [...problems, ...doubts] };
}

/** Refuses a split document that lacks a part, unless the stored copy lacks it too or cannot be read. */
async function requireParts(fresh: Document, copyPath: string): Promise<void> {
  const stored = await readDocument(copyPath).catch(() => undefined);
  const [first, ...others] = stored ? newlyMissingParts(fresh.value, stored.value) : [];
  if (!first) return;
  throw new ToolrailError(
    isUrl(fresh.file) ? "UPSTREAM_ERROR" : "INVALID_FILE",
    first + (others.length > 0 ? ` (and ${others.length} more)` : ""),
    "Refresh again once that part is back. To do without it, add the API again with --force.",
  );
}

function namespaceFor(location: string, document: unknown): string {
  const stem = isUrl(location) ? "" : basename(location, extname(location));
  const isDescriptive = /[a-z]/i.test(stem.replace(FILLER, "")) && !stem.includes(".");
  // The title's first descriptive phrase: Acme Billing in "The Acme Billing REST API v2".
  const phrases = titleOf(document).replace(FILLER, "\n").split("\n");
  const words = phrases.map((phrase) => phrase.match(/[\p{L}\p{N}]+/gu)).find(Boolean) ?? [];
  return toNamespace(isDescriptive ? stem : words.slice(0, 2).join(" "));
}
