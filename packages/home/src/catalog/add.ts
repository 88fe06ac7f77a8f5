import type { ToolrailError } from "@toolrail/error-shape";
import type { Success } from "@toolrail/gateway";
import { invalidFile, type Problem } from "@toolrail/schema-core";
import type { Parts } from "../parts.ts";
import { type AddOptions, checkAddOptions } from "./add-options.ts";
import { filesInTheWay } from "./belongings.ts";
import { type CredentialUse, credentialUses, fetchingOf, serverParamsOf, withSteps } from "./credential-uses.ts";
import type { Draft } from "./draft.ts";
import { draftsFrom } from "./drafting.ts";
import { documentOf, schemaFileOf, setAside, writePrivate } from "./files.ts";
import { errorsFirst } from "./flowmcp.ts";
import { saveSecrets } from "./mcp/secrets.ts";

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
  /** The variables in which secrets from an MCP server's settings were saved. */
  saved?: { file: string; variables: string[] };
  /** The first problems, errors first; `check` lists all of them. */
  problems: Problem[];
  problem_count: number;
};

export async function add(parts: Parts, given: string | string[], options: AddOptions): Promise<Success<Added>> {
  checkAddOptions(options);
  // Everything is loaded, and every name found free, before the first file is written.
  const { drafts, problems } = await draftsFrom(parts, given, options);
  if (drafts.length === 0) throw nothingToAdd(String(given), errorsFirst(problems));
  const occupied = await Promise.all(
    drafts.map(({ service, documentText, loaded }) =>
      // Without a copy of its own, the new namespace goes on reading files that the old one did.
      filesInTheWay(parts, service.namespace, documentText ? [] : loaded.files, options),
    ),
  );

  const secrets = drafts.flatMap((each) => each.secrets ?? []);
  if (secrets.length > 0) saveSecrets(parts.paths.env, secrets);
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
    ...(secrets.length > 0 && { saved: { file: parts.paths.env, variables: secrets.map(([name]) => name) } }),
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

function nothingToAdd(path: string, [cause]: Problem[]): ToolrailError {
  return invalidFile(
    cause ?? { file: path, message: "holds no OpenAPI document, schema file, FlowMCP schema or MCP server" },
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
