import { existsSync } from "node:fs";
import { ToolrailError, toFailure } from "@toolrail/error-shape";
import { isOpenApi } from "@toolrail/openapi-adapter";
import type { Document } from "@toolrail/schema-core";
import { invalidFile, resolvePath } from "@toolrail/schema-core/files";
import type { CatalogContext } from "../context.ts";
import { type Access, isUrl, readLocation, requireTools } from "../locate.ts";
import { NOT_ASKED } from "../source.ts";
import { isFolder, isModule, sourcesIn } from "../sources-in.ts";
import { serversIn } from "./client-file.ts";
import { type Draft, type Drafted, ownAuth } from "./draft.ts";
import { draftFromFlowMcp } from "./from-flowmcp.ts";
import { draftFromOpenApi } from "./from-openapi.ts";
import { draftFromSchemaFile } from "./from-schema-file.ts";
import type { AddOptions } from "./options.ts";

/** What an MCP endpoint answers to a plain GET. */
const ENDPOINT_STATUSES = [400, 401, 403, 405, 406];

type Opened = { document: Document; access: Access };

const mcp = () => import("./from-mcp-server.ts");
const only = (draft: Draft): Drafted => ({ drafts: [draft], problems: [] });

/** The namespaces that a path, a URL or a command gives. Nothing is written. */
export async function draftsFrom(
  context: CatalogContext,
  given: string | string[],
  options: AddOptions,
): Promise<Drafted> {
  if (Array.isArray(given)) return only(await (await mcp()).draftFromCommand(context, given, options));
  if (isUrl(given)) return only(await draftFromUrl(context, given, options));
  const path = resolvePath(given, ".");
  if (isFolder(path) || isModule(path)) return draftsFromFolder(context, path, options);
  if (!existsSync(path) && /^[\w-]+(\.[\w-]+)+(:\d+)?\/|^localhost[:/]/i.test(given)) {
    throw new ToolrailError(
      "INVALID_FILE",
      `There is no file ${path.replace(/[?#].*/s, "")}`,
      "If it is a URL, start it with https://.",
    );
  }
  const opened = await open(context, path, options);
  const servers = !isOpenApi(opened.document.value) && serversIn(opened.document.value);
  if (servers) return (await import("./from-mcp-client.ts")).draftsFromClient(context, path, servers, options);
  return only(await draft(context, path, opened, options));
}

async function draftFromUrl(context: CatalogContext, url: string, options: AddOptions): Promise<Draft> {
  const [path = ""] = url.split(/[?#]/);
  if (/[^/]\/mcp\/?$/i.test(path)) return (await mcp()).draftFromEndpoint(context, url, options);
  try {
    return await draft(context, url, await open(context, url, options), options);
  } catch (error) {
    const mayBeEndpoint =
      ENDPOINT_STATUSES.includes(toFailure(error).error.status ?? 0) && !/\.(json|ya?ml)$/i.test(path);
    const endpoint = mayBeEndpoint && (await (await mcp()).draftIfEndpoint(context, url, options));
    if (endpoint) return endpoint;
    throw error;
  }
}

async function draftsFromFolder(context: CatalogContext, path: string, options: AddOptions): Promise<Drafted> {
  context.progress(`Reading ${path}`);
  const { locations, flowmcp, problems } = await addableIn(path, options);
  const drafts: Draft[] = [];
  for (const each of locations) drafts.push(await draft(context, each, await open(context, each, options), options));
  for (const each of flowmcp) {
    const drafted = await draftFromFlowMcp(context, each, path, options);
    if (drafted.loaded.tools.length > 0) drafts.push(drafted);
    else problems.push(...drafted.loaded.problems);
  }
  return { drafts, problems };
}

async function addableIn(path: string, { namespace, authEnv, baseUrl }: AddOptions) {
  const { namespaces, flowmcp, problems } = await sourcesIn(path);
  const unasked = problems.filter(({ message }) => message === NOT_ASKED).map(({ file }) => file);
  const locations = namespaces.map(({ file }) => file).filter((file) => !unasked.includes(file));
  const count = locations.length + flowmcp.length;
  if (namespace && count > 1) {
    throw new ToolrailError(
      "INVALID_ARGUMENT",
      `${path} holds ${count} APIs, which cannot share one namespace`,
      "Leave out --namespace, or add one file.",
    );
  }
  if (authEnv && !baseUrl && flowmcp.length > 1) {
    throw new ToolrailError(
      "INVALID_ARGUMENT",
      `${path} holds ${count} APIs, and --auth-env would give one credential to them all`,
      "Leave out --auth-env, or add the folder of the API that it is for.",
    );
  }
  return { locations, flowmcp, problems: problems.filter(({ file }) => !locations.includes(file)) };
}

async function draft(
  context: CatalogContext,
  location: string,
  { document, access }: Opened,
  options: AddOptions,
): Promise<Draft> {
  const isDocument = isOpenApi(document.value);
  // A schema file chooses variables and hosts, so it has to come from the user's own disk.
  if (!isDocument && isUrl(location)) throw invalidFile({ file: document.file, message: "is not an OpenAPI document" });
  const drafted = isDocument
    ? await draftFromOpenApi(context, location, document, access, options)
    : await draftFromSchemaFile(context, document, access, options);
  requireTools(drafted.loaded, document.file);
  return drafted;
}

/** The API's credential is offered to the document's host, which may be another, only if that host demands one. */
async function open(context: CatalogContext, location: string, options: AddOptions): Promise<Opened> {
  const { authEnv, documentEnv, ca } = options;
  const attempt = async (variable: string | undefined) => {
    if (variable && !context.credentials(variable)) {
      throw new ToolrailError(
        "INVALID_ARGUMENT",
        `The document needs a credential, and ${variable} is not set`,
        `Set it in the environment or in ${context.paths.env}.`,
      );
    }
    const access: Access = {
      ...(variable && { auth: ownAuth(variable, options) }),
      ...(ca && { tls: { ca: resolvePath(ca, ".") } }),
    };
    return { document: await readLocation(context, location, access), access };
  };
  try {
    return await attempt(documentEnv);
  } catch (error) {
    const { status } = toFailure(error).error;
    if (documentEnv || !authEnv || (status !== 401 && status !== 403)) throw error;
    return attempt(authEnv);
  }
}
