import type { Success } from "@toolrail/gateway";
import type { AddOptions, Problem } from "@toolrail/schema-core";
import { invalidFile, writeWhole } from "@toolrail/schema-core/files";
import { unlessCancelled } from "../cancel.ts";
import { allOrNothing } from "../change.ts";
import type { CatalogContext } from "../context.ts";
import { type CredentialUse, credentialUses, settingsTargets, withSteps } from "../credential-uses.ts";
import { copyPath, realPath, schemaFilePath } from "../files.ts";
import { withoutQuery } from "../host.ts";
import { inferencesIn } from "../inferred-effects.ts";
import { findFilesToReplace } from "../owned-files.ts";
import { errorsFirst, MAX_PROBLEMS_SHOWN } from "../problems.ts";
import { findDrafts, listFormats } from "./detect.ts";
import type { Draft } from "./draft.ts";
import { checkAddOptions } from "./options.ts";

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
  /** The file in which the missing variables can be set. */
  env_file: string;
  /** The variables in which secrets from an MCP server's settings were saved. */
  saved?: { file: string; variables: string[] };
  /** The first problems, errors first; `check` lists all of them. */
  problems: Problem[];
  problem_count: number;
};

/**
 * Adds the namespaces that a path, a URL or a command gives. If it throws, the catalog is as it was.
 *
 * @example
 * const { data } = await add(context, "https://example.com/openapi.json", { namespace: "shop" });
 */
export async function add(
  context: CatalogContext,
  given: string | string[],
  options: AddOptions,
): Promise<Success<Added>> {
  checkAddOptions(options);
  const found = await unlessCancelled(options.signal, () => findDrafts(context, given, options));
  // A namespace with no tools is left out, and only its problems are reported.
  const drafts = found.drafts.filter(({ loaded }) => loaded.tools.length > 0);
  const problems = [
    ...found.problems,
    ...found.drafts.flatMap(({ loaded }) => (loaded.tools.length > 0 ? [] : loaded.problems)),
  ];
  if (drafts.length === 0) {
    const message =
      found.drafts.length > 0 ? "describes no tools" : `does not hold ${listFormats(context, "a schema file")}`;
    throw invalidFile(errorsFirst(problems)[0] ?? { file: withoutQuery(String(given)), message });
  }
  const secrets = drafts.flatMap((each) => each.secrets ?? []);
  const saved = new Map(secrets);
  const credentials = drafts.flatMap(({ loaded, service, fetchedFrom }) =>
    credentialUses(
      withSteps(loaded.tools, loaded.excluded),
      (name) => saved.get(name) ?? valueIfReadable(context, name),
      settingsTargets(context, service, fetchedFrom),
    ),
  );
  const all = errorsFirst([...problems, ...drafts.flatMap(({ loaded, notes }) => [...loaded.problems, ...notes])]);
  const data: Added = {
    tools: drafts.reduce((sum, { loaded }) => sum + loaded.tools.length, 0),
    inferred_effects: inferencesIn(drafts.flatMap(({ loaded }) => loaded.tools)).length,
    namespace: drafts.map(({ service }) => service.namespace).join(", "),
    ...(await store(context, drafts, secrets, options)),
    credentials,
    env_file: context.paths.env,
    ...(saved.size > 0 && { saved: { file: context.paths.env, variables: [...saved.keys()] } }),
    problems: all.slice(0, MAX_PROBLEMS_SHOWN),
    problem_count: all.length,
  };
  return { ok: true, data };
}

/** For showing what is set: a variable that cannot be read counts as unset. */
function valueIfReadable({ credentials }: CatalogContext, variable: string): string | undefined {
  try {
    return credentials(variable);
  } catch {
    return undefined;
  }
}

/** Writes every draft, or leaves the catalog as it was. */
async function store(context: CatalogContext, drafts: Draft[], secrets: [string, string][], options: AddOptions) {
  const { paths, index } = context;
  const occupied = await unlessCancelled(options.signal, () =>
    Promise.all(
      drafts.map(({ service, copy, loaded }) =>
        // Without a copy of its own, the new namespace goes on reading files that the old one did.
        findFilesToReplace(context, service.namespace, copy ? [] : loaded.files, options),
      ),
    ),
  );
  return allOrNothing(paths, async ({ setAside, create }) => {
    const replaced = drafts.flatMap(({ service }, at) =>
      occupied[at]?.length ? setAside(service.namespace, occupied[at]) : [],
    );
    const wrote = drafts.flatMap(({ service: { namespace }, schemaText, copy }) => {
      // The document is written first, because another process may read the schema file the moment that it appears.
      const stored = copy ? [create(copyPath(paths, namespace), copy)] : [];
      return [create(schemaFilePath(paths, namespace), schemaText), ...stored];
    });
    // The tools are indexed now, so that the first search is as quick as the rest.
    const imported = drafts.filter(({ copy }) => copy);
    await index.sync(
      new Map(imported.map(({ service, loaded }) => [schemaFilePath(paths, service.namespace), loaded])),
    );
    // This comes last, because it is the one file that is overwritten and so could not be put back.
    if (secrets.length > 0) writeWhole(realPath(paths.env), context.envFiles.textWith(paths.env, secrets));
    return { wrote, replaced };
  });
}
