import { basename, extname, relative } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { inspectOpenApi, loadOpenApi, openApiImporter, titleOf } from "@toolrail/openapi-adapter";
import { type Document, loadSchemaFile, type Problem } from "@toolrail/schema-core";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { occupantsOf } from "../belongings.ts";
import type { CatalogContext } from "../context.ts";
import { documentOf, realPathOf, schemaFileOf } from "../files.ts";
import { type Access, bundle, isUrl } from "../locate.ts";
import { type Draft, newSchemaFile, withOwnVariable } from "./draft.ts";
import type { AddOptions } from "./options.ts";

/** Words in a title or a file's name that say nothing about which API it is. */
const FILLER =
  /\b(apis?|rest(ful)?|openapi|swagger|oas|spec(ification)?|schema|docs?|documentation|index|the|official|web|http|v?\d+(\.\d+)*)\b|'s\b/gi;

/** The schema file that `add` writes for an OpenAPI document. All that the document must never change is pinned in it. */
export async function draftFromOpenApi(
  context: CatalogContext,
  location: string,
  original: Document,
  access: Access,
  options: AddOptions,
): Promise<Draft> {
  const { document, problems } = await bundle(context, original, access);
  const namespace = options.namespace ?? namespaceFor(location, document.value);
  const isFetched = isUrl(location);
  const found = inspectOpenApi(document.value, { namespace });
  const inPlace = isFetched ? undefined : await ownFileOf(context, namespace, location);
  const auth = withOwnVariable(found.auth, options);
  const servers = {
    // A fetched document is trusted to name its own server, and no further hosts.
    origins: isFetched ? found.origins.slice(0, 1) : found.origins,
    ...(Object.keys(found.server_variables).length > 0 && { server_variables: found.server_variables }),
  };
  const { schemaText, schema, service } = await newSchemaFile(context, {
    namespace,
    description: found.description,
    openapi: relative(context.paths.catalog, inPlace ?? documentOf(context.paths, namespace)),
    ...(!inPlace && { refresh_from: location, refresh_auth: access.auth }),
    ...(options.baseUrl ? { base_url: options.baseUrl } : servers),
    auth: auth.length > 1 ? auth : auth[0],
    tls: access.tls,
  });

  context.progress(`Importing ${namespace}`);
  return {
    service,
    schemaText,
    loaded: await loadSchemaFile(schema, {
      openapi: inPlace ? openApiImporter : () => loadOpenApi(document, service),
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
async function ownFileOf(context: CatalogContext, namespace: string, source: string): Promise<string | undefined> {
  const real = realPathOf(source);
  if (real === realPathOf(schemaFileOf(context.paths, namespace))) {
    throw new ToolrailError(
      "ALREADY_EXISTS",
      `${source} is in the catalog already, just where its schema file would be written`,
      "To give it settings, move it out of the catalog and add it from there.",
    );
  }
  return (await occupantsOf(context, namespace)).find((file) => realPathOf(file) === real);
}

function namespaceFor(location: string, document: unknown): string {
  const stem = isUrl(location) ? "" : basename(location, extname(location));
  const isTelling = /[a-z]/i.test(stem.replace(FILLER, "")) && !stem.includes(".");
  // The title's first telling phrase: Acme Billing in "The Acme Billing REST API v2".
  const phrases = titleOf(document).replace(FILLER, "\n").split("\n");
  const words = phrases.map((phrase) => phrase.match(/[\p{L}\p{N}]+/gu)).find(Boolean) ?? [];
  return toNamespace(isTelling ? stem : words.slice(0, 2).join(" "));
}
