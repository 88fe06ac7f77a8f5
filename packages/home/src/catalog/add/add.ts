import type { ToolrailError } from "@toolrail/error-shape";
import type { Success } from "@toolrail/gateway";
import type { Problem } from "@toolrail/schema-core";
import { invalidFile, writeWhole } from "@toolrail/schema-core/files";
import type { Parts } from "../../parts.ts";
import { envTextWith } from "../../settings/env-file.ts";
import { filesInTheWay } from "../belongings.ts";
import { unlessCancelled } from "../cancel.ts";
import { allOrNothing } from "../change.ts";
import { type CredentialUse, credentialUses, fetchingOf, serverParamsOf, withSteps } from "../credential-uses.ts";
import { documentOf, realPathOf, schemaFileOf } from "../files.ts";
import { inferencesIn } from "../inferred-effects.ts";
import { errorsFirst, MAX_PROBLEMS_SHOWN } from "../problems.ts";
import type { Draft } from "./draft.ts";
import { draftsFrom } from "./from-anything.ts";
import { type AddOptions, checkAddOptions } from "./options.ts";

/** What `add` did. */
export type Added = {
  tools: number;
  /** How many of them have an effect that was inferred from their words; `check` lists them. */
  inferred_effects: number;
  /** The namespace added; several, with commas, for a folder. */
  namespace: string;
  wrote: string[];
  /** Where the files that it replaced now are. */
  replaced: string[];
  credentials: CredentialUse[];
  /** Where those that are not set can be. */
  env_file: string;
  /** The variables in which secrets from an MCP server's settings were saved. */
  saved?: { file: string; variables: string[] };
  /** The first problems, errors first; `check` lists all of them. */
  problems: Problem[];
  problem_count: number;
};

export async function add(parts: Parts, given: string | string[], options: AddOptions): Promise<Success<Added>> {
  checkAddOptions(options);
  const { drafts, problems } = await unlessCancelled(options.signal, () => draftsFrom(parts, given, options));
  if (drafts.length === 0) throw nothingToAdd(String(given), errorsFirst(problems));
  const secrets = drafts.flatMap((each) => each.secrets ?? []);
  const saved = new Map(secrets);
  const credentials = drafts.flatMap(({ loaded, service, endedAt }) =>
    credentialUses(
      withSteps(loaded.tools, loaded.excluded),
      (name) => saved.get(name) ?? parts.soundCredentials(name),
      [...fetchingOf(service, endedAt), ...serverParamsOf(service)],
    ),
  );
  const all = errorsFirst([...problems, ...drafts.flatMap(({ loaded, notes }) => [...loaded.problems, ...notes])]);
  const data: Added = {
    tools: drafts.reduce((sum, { loaded }) => sum + loaded.tools.length, 0),
    inferred_effects: inferencesIn(drafts.flatMap(({ loaded }) => loaded.tools)).length,
    namespace: drafts.map(({ service }) => service.namespace).join(", "),
    ...(await store(parts, drafts, secrets, options)),
    credentials,
    env_file: parts.paths.env,
    ...(saved.size > 0 && { saved: { file: parts.paths.env, variables: [...saved.keys()] } }),
    problems: all.slice(0, MAX_PROBLEMS_SHOWN),
    problem_count: all.length,
  };
  return { ok: true, data };
}

function nothingToAdd(path: string, [cause]: Problem[]): ToolrailError {
  return invalidFile(
    cause ?? { file: path, message: "holds no OpenAPI document, schema file, FlowMCP schema or MCP server" },
  );
}

/** Writes every draft, or leaves the home as it was. */
async function store(parts: Parts, drafts: Draft[], secrets: [string, string][], options: AddOptions) {
  const { paths, index } = parts;
  const occupied = await unlessCancelled(options.signal, () =>
    Promise.all(
      drafts.map(({ service, documentText, loaded }) =>
        // Without a copy of its own, the new namespace goes on reading files that the old one did.
        filesInTheWay(parts, service.namespace, documentText ? [] : loaded.files, options),
      ),
    ),
  );
  return allOrNothing(paths, async ({ setAside, create }) => {
    const replaced = drafts.flatMap(({ service }, at) =>
      occupied[at]?.length ? setAside(service.namespace, occupied[at]) : [],
    );
    const wrote = drafts.flatMap(({ service: { namespace }, schemaText, documentText }) => {
      // The document first: another process may read the schema file the moment that it appears.
      const copy = documentText ? [create(documentOf(paths, namespace), documentText)] : [];
      return [create(schemaFileOf(paths, namespace), schemaText), ...copy];
    });
    // Indexed now, so that the first search is as quick as the rest.
    const imported = drafts.filter(({ documentText }) => documentText);
    await index.sync(new Map(imported.map(({ service, loaded }) => [schemaFileOf(paths, service.namespace), loaded])));
    // Last, since it is the one file that is replaced and so could not be put back.
    if (secrets.length > 0) writeWhole(realPathOf(paths.env), envTextWith(paths.env, secrets));
    return { wrote, replaced };
  });
}
