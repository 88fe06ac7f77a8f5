import { ToolrailError, toFailure } from "@toolrail/error-shape";
import type { Success } from "@toolrail/gateway";
import { isOpenApi } from "@toolrail/openapi-adapter";
import { type Document, invalidFile, type Problem, resolvePath } from "@toolrail/schema-core";
import type { Parts } from "../parts.ts";
import { type AddOptions, checkAddOptions } from "./add-options.ts";
import { occupantsOf } from "./belongings.ts";
import { type CredentialUse, credentialUses, fetchingOf, serverParamsOf, withSteps } from "./credential-uses.ts";
import { type Draft, draftFromOpenApi, draftFromSchemaFile, ownAuth } from "./draft.ts";
import { documentOf, realPathOf, schemaFileOf, setAside, writePrivate } from "./files.ts";
import { draftFromFlowMcp, errorsFirst } from "./flowmcp.ts";
import { type Access, isUrl, readLocation, requireTools } from "./locate.ts";
import { isFolder, isModule, sourcesIn } from "./sources-in.ts";

const MOST_PROBLEMS_SHOWN = 20;

/** What `add` did. */
export type Added = {
  tools: number;
  /** The namespace added; several, with commas, for a folder. */
  namespace: string;
  wrote: string[];
  /** Where the files that it replaced now are. */
  replaced: string[];
  credentials: CredentialUse[];
  /** The first problems, errors first; `check` lists all of them. */
  problems: Problem[];
  problem_count: number;
};

export async function add(parts: Parts, given: string, options: AddOptions): Promise<Success<Added>> {
  checkAddOptions(options);
  const location = isUrl(given) ? given : resolvePath(given, ".");
  const isMany = !isUrl(location) && (isFolder(location) || isModule(location));
  if (isMany) parts.progress(`Reading ${location}`);
  const { locations, flowmcp, problems } = isMany
    ? await addableIn(location, options)
    : { locations: [location], flowmcp: [], problems: [] };

  // Everything is loaded, and every name found free, before the first file is written.
  const drafts: Draft[] = [];
  for (const each of locations) drafts.push(await draft(parts, each, options));
  for (const each of flowmcp) {
    const drafted = await draftFromFlowMcp(parts, each, location, options);
    if (drafted.loaded.tools.length > 0) drafts.push(drafted);
    else problems.push(...drafted.loaded.problems);
  }
  if (drafts.length === 0) throw nothingToAdd(location, errorsFirst(problems));
  const occupied = await Promise.all(drafts.map((each) => filesInTheWay(parts, each, options)));

  const replaced = drafts.flatMap(({ service }, index) =>
    occupied[index]?.length ? setAside(parts.paths, service.namespace, occupied[index]) : [],
  );
  const all = errorsFirst([...problems, ...drafts.flatMap(({ loaded, notes }) => [...loaded.problems, ...notes])]);
  const data: Added = {
    tools: drafts.reduce((sum, { loaded }) => sum + loaded.tools.length, 0),
    namespace: drafts.map(({ service }) => service.namespace).join(", "),
    wrote: drafts.flatMap((each) => write(parts, each)),
    replaced,
    credentials: drafts.flatMap(({ loaded, service, endedAt }) =>
      credentialUses(withSteps(loaded.tools, loaded.excluded), parts.credentials, [
        ...fetchingOf(service, endedAt),
        ...serverParamsOf(service),
      ]),
    ),
    problems: all.slice(0, MOST_PROBLEMS_SHOWN),
    problem_count: all.length,
  };
  // Indexed now, so that the first search is as quick as the rest.
  const imported = drafts.filter(({ documentText }) => documentText);
  await parts.index.sync(
    new Map(imported.map(({ service, loaded }) => [schemaFileOf(parts.paths, service.namespace), loaded])),
  );
  return { ok: true, data };
}

async function addableIn(path: string, { namespace, authEnv, baseUrl }: AddOptions) {
  const { namespaces, flowmcp, problems } = await sourcesIn(path);
  const locations = namespaces.map(({ file }) => file);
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

function nothingToAdd(path: string, [cause]: Problem[]): ToolrailError {
  return invalidFile(cause ?? { file: path, message: "holds no OpenAPI document, schema file or FlowMCP schema" });
}

async function draft(parts: Parts, location: string, options: AddOptions): Promise<Draft> {
  const { document, access } = await open(parts, location, options);
  const isDocument = isOpenApi(document.value);
  // A schema file chooses variables and hosts, so it has to come from the user's own disk.
  if (!isDocument && isUrl(location)) throw invalidFile({ file: document.file, message: "is not an OpenAPI document" });
  const drafted = isDocument
    ? await draftFromOpenApi(parts, location, document, access, options)
    : await draftFromSchemaFile(document, access, options);
  requireTools(drafted.loaded, document.file);
  return drafted;
}

/** The API's credential is offered to the document's host, which may be another, only if that host demands one. */
async function open(
  parts: Parts,
  location: string,
  options: AddOptions,
): Promise<{ document: Document; access: Access }> {
  const { authEnv, documentEnv, ca } = options;
  const attempt = async (variable: string | undefined) => {
    if (variable && !parts.credentials(variable)) {
      throw new ToolrailError(
        "INVALID_ARGUMENT",
        `The document needs a credential, and ${variable} is not set`,
        `Set it in the environment or in ${parts.paths.env}.`,
      );
    }
    const access: Access = {
      ...(variable && { auth: ownAuth(variable, options) }),
      ...(ca && { tls: { ca: resolvePath(ca, ".") } }),
    };
    return { document: await readLocation(parts, location, access), access };
  };
  try {
    return await attempt(documentEnv);
  } catch (error) {
    const { status } = toFailure(error).error;
    if (documentEnv || !authEnv || (status !== 401 && status !== 403)) throw error;
    return attempt(authEnv);
  }
}

async function filesInTheWay(parts: Parts, drafted: Draft, { force }: AddOptions): Promise<string[]> {
  const { namespace } = drafted.service;
  const files = await occupantsOf(parts, namespace);
  // Without a copy of its own, the new namespace goes on reading files that the old one did.
  const needed = new Set(drafted.documentText ? [] : drafted.loaded.files.map(realPathOf));
  if (files.length === 0 || force) return files.filter((file) => !needed.has(realPathOf(file)));
  throw new ToolrailError(
    "ALREADY_EXISTS",
    `The namespace ${namespace} is taken by ${files[0]}`,
    `Choose another with --namespace, update it with toolrail refresh ${namespace}, or replace it with --force.`,
  );
}

function write({ paths }: Parts, { service, schemaText, documentText }: Draft): string[] {
  const schemaFile = schemaFileOf(paths, service.namespace);
  const documentFile = documentOf(paths, service.namespace);
  // The document first: another process may read the schema file the moment that it appears.
  if (documentText) writePrivate(documentFile, documentText);
  writePrivate(schemaFile, schemaText);
  return documentText ? [schemaFile, documentFile] : [schemaFile];
}
