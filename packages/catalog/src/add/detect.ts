import { existsSync } from "node:fs";
import { ToolrailError, toFailure } from "@toolrail/error-shape";
import type { AddInput, AddOptions, FetchAccess } from "@toolrail/schema-core";
import { invalidFile, isUrl, requireTools, resolvePath } from "@toolrail/schema-core/files";
import type { CatalogContext } from "../context.ts";
import { inspectFolder, isFolder } from "../folder.ts";
import { findStoredCopy } from "../stored-copy.ts";
import { toAuth } from "./auth.ts";
import { type AddContext, createAddContext, type Draft, type Drafted, draftProposal } from "./draft.ts";
import { draftSchemaFile } from "./from-schema-file.ts";

/** Finds the namespaces that a path, a URL or a command gives. Nothing is written. */
export async function findDrafts(
  catalog: CatalogContext,
  given: string | string[],
  options: AddOptions,
): Promise<Drafted> {
  const context = createAddContext(catalog, options);
  if (Array.isArray(given))
    return (await detect(context, { kind: "command", words: given })) ?? { drafts: [], problems: [] };
  if (isUrl(given)) return (await detect(context, { kind: "url", location: given })) ?? draftDocument(context, given);
  const path = resolvePath(given, ".");
  if (isFolder(path)) return draftFolder(context, path);
  if (!existsSync(path) && /^[\w-]+(\.[\w-]+)+(:\d+)?\/|^localhost[:/]/i.test(given)) {
    const message = `There is no file ${path.replace(/[?#].*/s, "")}`;
    throw new ToolrailError("INVALID_FILE", message, "If it is a URL, start it with https://.");
  }
  return (await detect(context, { kind: "path", location: path })) ?? draftDocument(context, path);
}

/** Offers an input to each adapter in turn, and drafts the proposals of the first one that takes it. */
export async function detect(context: AddContext, input: AddInput): Promise<Drafted | undefined> {
  for (const adapter of context.adapters) {
    const detected = await adapter.detect?.(input, context.host);
    if (!detected) continue;
    const { proposals, problems = [] } = detected;
    const { namespace, authEnv, baseUrl } = context.host.options;
    if (input.kind !== "command" && proposals.length > 1) {
      requireOneNamespace(input.location, proposals.length, namespace);
      if (authEnv && !baseUrl) {
        throw new ToolrailError(
          "INVALID_ARGUMENT",
          `${input.location} holds ${proposals.length} APIs, and --auth-env would give one credential to them all`,
          "Leave out --auth-env, or add the folder of the API that it is for.",
        );
      }
    }
    const drafts: Draft[] = [];
    for (const proposal of proposals) drafts.push(await draftProposal(context, adapter, proposal, input));
    return { drafts, problems };
  }
  return undefined;
}

function requireOneNamespace(location: string, count: number, namespace: string | undefined): void {
  if (!namespace || count <= 1) return;
  const message = `${location} holds ${count} APIs, which cannot share one namespace`;
  throw new ToolrailError("INVALID_ARGUMENT", message, "Leave out --namespace, or add one file.");
}

async function draftFolder(context: AddContext, folder: string): Promise<Drafted> {
  context.progress(`Reading ${folder}`);
  const detected = await detect(context, { kind: "path", location: folder });
  // A schema file chooses variables and programs, so one among an adapter's own files could escape that adapter's sandbox.
  if (detected?.drafts.length) return detected;

  const { namespaces, problems } = await inspectFolder(folder, context.adapters, detected?.problems);
  const files: string[] = [];
  // Adding a folder must not start the servers that its files name.
  for (const { file } of namespaces) if (!(await findStoredCopy(context, file))?.adapter.live) files.push(file);
  requireOneNamespace(folder, files.length, context.host.options.namespace);
  const drafts: Draft[] = [];
  for (const file of files) drafts.push(...(await draftDocument(context, file)).drafts);
  for (const { loaded } of drafts) requireTools(loaded, folder);
  return { drafts, problems: problems.filter(({ file }) => !files.includes(file)) };
}

/** Reads a location that no adapter took by its name. What no adapter takes by its content is a schema file. */
async function draftDocument(context: AddContext, location: string): Promise<Drafted> {
  const input = await openDocument(context, location).catch(
    (error: unknown) => ({ kind: "unreadable", location, error }) as const,
  );
  const detected = await detect(context, input);
  if (detected) return detected;
  if (input.kind === "unreadable") throw input.error;
  // A schema file chooses variables and hosts, so it has to come from the user's own disk.
  if (isUrl(location)) throw invalidFile({ file: input.document.file, message: `is not ${listFormats(context)}` });
  return { drafts: [await draftSchemaFile(context, input.document)], problems: [] };
}

/** Names what the adapters read, and any `others`, as in "an OpenAPI document or an MCP server". */
export function listFormats({ adapters }: CatalogContext, ...others: string[]): string {
  const titles = [...adapters.flatMap(({ title }) => title ?? []), ...others];
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(titles);
}

/** The document may be on another host than the API, so that host gets the API's credential only if it demands one. */
async function openDocument({ host, paths }: AddContext, location: string) {
  const { authEnv, documentEnv } = host.options;
  const attempt = async (variable: string | undefined) => {
    if (variable && !host.credentials(variable)) {
      throw new ToolrailError(
        "INVALID_ARGUMENT",
        `The document needs a credential, and ${variable} is not set`,
        `Set it in the environment or in ${paths.env}.`,
      );
    }
    const access: FetchAccess = { auth: variable ? toAuth(variable, host.options) : undefined, tls: host.tls };
    return { kind: "document", location, document: await host.readDocument(location, access), access } as const;
  };
  try {
    return await attempt(documentEnv);
  } catch (error) {
    const { status } = toFailure(error).error;
    if (documentEnv || !authEnv || (status !== 401 && status !== 403)) throw error;
    return attempt(authEnv);
  }
}
