import { basename, dirname, extname, relative } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { inspectOpenApi, loadOpenApi, openApiImporter, titleOf } from "@toolrail/openapi-adapter";
import {
  type Auth,
  type Document,
  type Loaded,
  loadSchemaFile,
  type Problem,
  parseDocument,
  readSchemaFile,
  readText,
  type Service,
  toNamespace,
  withLineFeeds,
} from "@toolrail/schema-core";
import { parseDocument as parseYaml, stringify } from "yaml";
import type { Parts } from "../parts.ts";
import type { AddOptions } from "./add-options.ts";
import { occupantsOf } from "./belongings.ts";
import { documentOf, realPathOf, schemaFileOf } from "./files.ts";
import { type Access, bundle, isUrl } from "./locate.ts";
import { importers } from "./source.ts";

/** A namespace that has been loaded and not yet written. */
export type Draft = {
  service: Service;
  schemaText: string;
  /** The copy to store. There is none of a document that is used where it lies. */
  documentText?: string;
  /** Where the document was read, after any redirects. */
  endedAt?: string;
  loaded: Loaded;
  notes: Problem[];
  /** Variables and their values, to be saved in `.env`. */
  secrets?: [string, string][];
};

/** Words in a title or a file's name that say nothing about which API it is. */
const FILLER =
  /\b(apis?|rest(ful)?|openapi|swagger|oas|spec(ification)?|schema|docs?|documentation|index|the|official|web|http|v?\d+(\.\d+)*)\b|'s\b/gi;

/** The schema file that `add` writes for an OpenAPI document. All that the document must never change is pinned in it. */
export async function draftFromOpenApi(
  parts: Parts,
  location: string,
  original: Document,
  access: Access,
  options: AddOptions,
): Promise<Draft> {
  const { document, problems } = await bundle(parts, original, access);
  const namespace = options.namespace ?? namespaceFor(location, document.value);
  const isFetched = isUrl(location);
  const found = inspectOpenApi(document.value, { namespace });
  const inPlace = isFetched ? undefined : await ownFileOf(parts, namespace, location);
  const auth = withOwnVariable(found.auth, options);
  const servers = {
    // A fetched document is trusted to name its own server, and no further hosts.
    origins: isFetched ? found.origins.slice(0, 1) : found.origins,
    ...(Object.keys(found.server_variables).length > 0 && { server_variables: found.server_variables }),
  };
  const schemaText = stringify(
    {
      namespace,
      description: found.description,
      openapi: relative(parts.paths.catalog, inPlace ?? documentOf(parts.paths, namespace)),
      ...(!inPlace && { refresh_from: location, refresh_auth: access.auth }),
      ...(options.baseUrl ? { base_url: options.baseUrl } : servers),
      auth: auth.length > 1 ? auth : auth[0],
      tls: access.tls,
    },
    { lineWidth: 0, aliasDuplicateObjects: false },
  );

  const schema = await parseDocument(schemaText, schemaFileOf(parts.paths, namespace));
  parts.progress(`Importing ${namespace}`);
  return {
    service: await readSchemaFile(schema),
    schemaText,
    loaded: await loadSchemaFile(schema, {
      openapi: inPlace ? openApiImporter : (_, service) => loadOpenApi(document, service),
    }),
    documentText: inPlace ? undefined : JSON.stringify(document.value),
    endedAt: document.file,
    notes: [
      ...problems,
      ...found.notes.map((message): Problem => ({ severity: "warning", file: document.file, message })),
    ],
  };
}

/** The source as the catalog names it, if it is among the files being replaced. It is then wrapped where it lies. */
async function ownFileOf(parts: Parts, namespace: string, source: string): Promise<string | undefined> {
  const real = realPathOf(source);
  if (real === realPathOf(schemaFileOf(parts.paths, namespace))) {
    throw new ToolrailError(
      "ALREADY_EXISTS",
      `${source} is in the catalog already, just where its schema file would be written`,
      "To give it settings, move it out of the catalog and add it from there.",
    );
  }
  return (await occupantsOf(parts, namespace)).find((file) => realPathOf(file) === real);
}

/** A copy of a person's schema file, comments and all, whose paths still hold from the catalog. */
export async function draftFromSchemaFile(
  parts: Parts,
  original: Document,
  access: Access,
  options: AddOptions,
): Promise<Draft> {
  const { file } = original;
  const given = await readSchemaFile(original);
  const yaml = parseYaml(withLineFeeds(readText(file)), { intAsBigInt: true });
  const changes = {
    namespace: options.namespace,
    base_url: options.baseUrl,
    openapi: given.openapi,
    flowmcp: given.flowmcp,
    trust_hints: given.mcp && options.trustHints,
    auth: options.authEnv && withOwnVariable(given.auth ?? [], options),
    tls: (given.tls || access.tls) && { ...given.tls, ...access.tls },
  };
  for (const [key, value] of Object.entries(changes)) if (value) yaml.set(key, value);
  if (given.mcp && "cwd" in given.mcp) yaml.setIn(["mcp", "cwd"], given.mcp.cwd);

  const schemaText = yaml.toString({ lineWidth: 0 });
  // Faults are reported with the lines of the person's own file.
  const copy = { ...original, value: (await parseDocument(schemaText, dirname(file))).value };
  if (given.mcp) return (await import("./mcp/drafts.ts")).withListing(parts, copy, schemaText);
  return {
    service: await readSchemaFile(copy),
    schemaText,
    loaded: await loadSchemaFile(copy, importers),
    notes: [],
  };
}

/** The credential that `--auth-env` names, sent as a bearer token unless a header is named. */
export function ownAuth(env: string, { authHeader }: AddOptions): Auth {
  return authHeader ? { type: "header", name: authHeader, env } : { type: "bearer", env };
}

function withOwnVariable(auth: Auth[], options: AddOptions): Auth[] {
  const { authEnv: env, authHeader } = options;
  if (!env) return auth;
  const [first, ...others] = auth;
  const { scheme, ...way } = first && first.type !== "oauth2" && !authHeader ? first : ownAuth(env, options);
  const own = (way.type === "basic" ? { type: "basic", env } : { ...way, env }) as Auth;
  // Alone, it serves every operation, whatever the document says of each.
  return others.length > 0 ? [{ ...own, scheme: scheme ?? first?.scheme }, ...others] : [own];
}

function namespaceFor(location: string, document: unknown): string {
  const stem = isUrl(location) ? "" : basename(location, extname(location));
  const isTelling = /[a-z]/i.test(stem.replace(FILLER, "")) && !stem.includes(".");
  // The title's first telling phrase: Acme Billing in "The Acme Billing REST API v2".
  const phrases = titleOf(document).replace(FILLER, "\n").split("\n");
  const words = phrases.map((phrase) => phrase.match(/[\p{L}\p{N}]+/gu)).find(Boolean) ?? [];
  return toNamespace(isTelling ? stem : words.slice(0, 2).join(" "));
}
