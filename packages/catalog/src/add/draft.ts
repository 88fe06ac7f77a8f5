import { relative } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import {
  type Adapter,
  type AddHost,
  type AddInput,
  type AddOptions,
  type Document,
  type Loaded,
  loadSchemaFile,
  type Problem,
  type Proposal,
  parseDocument,
  type Service,
} from "@toolrail/schema-core";
import { isUrl, readSchemaFile, resolvePath } from "@toolrail/schema-core/files";
import { Document as YamlDocument } from "yaml";
import type { CatalogContext } from "../context.ts";
import { copyPath, realPath, schemaFilePath } from "../files.ts";
import { createHost } from "../host.ts";
import { findFilesToReplace, findOccupants } from "../owned-files.ts";
import { toAuth, withOwnVariable } from "./auth.ts";
import { yamlText } from "./yaml-text.ts";

/** A namespace that has been loaded and not yet written. */
export type Draft = {
  service: Service;
  schemaText: string;
  /** The copy to store. A document that is used in place has none. */
  copy?: string;
  loaded: Loaded;
  notes: Problem[];
  secrets?: Proposal["secrets"];
  /** Where the document was read, after any redirects. */
  fetchedFrom?: string;
};

/** What one input gave, and what of it was left out. */
export type Drafted = { drafts: Draft[]; problems: Problem[] };

/** The state of one `add`. */
export type AddContext = CatalogContext & { host: AddHost };

export function createAddContext(context: CatalogContext, options: AddOptions): AddContext {
  const host: AddHost = {
    ...createHost(context),
    options,
    auth: options.authEnv ? toAuth(options.authEnv, options) : undefined,
    tls: options.ca ? { ca: resolvePath(options.ca, ".") } : undefined,
    envFiles: context.envFiles,
    checkSettings: async (settings) =>
      readSchemaFile((await renderSchemaFile(context, settings)).schema, context.adapters),
    requireFreeNamespace: async (namespace) => void (await findFilesToReplace(context, namespace, [], options)),
  };
  return { ...context, host };
}

/** Makes the text of a new schema file, and parses it as the catalog will. */
async function renderSchemaFile({ paths }: CatalogContext, settings: Proposal["settings"]) {
  const { auth = [] } = settings;
  const written = { ...settings, auth: auth.length > 1 ? auth : auth[0] };
  const schemaText = yamlText(new YamlDocument(written, { aliasDuplicateObjects: false }));
  return { schemaText, schema: await parseDocument(schemaText, schemaFilePath(paths, settings.namespace)) };
}

/** Turns an adapter's proposal into a schema file and its tools. */
export async function draftProposal(
  context: AddContext,
  adapter: Adapter,
  proposal: Proposal,
  input: AddInput,
): Promise<Draft> {
  const { options, tls } = context.host;
  const { namespace: proposed, description, auth = [], refresh_from, ...rest } = proposal.settings;
  const namespace = options.namespace ?? proposed;
  const location = input.kind === "command" ? undefined : input.location;
  const read = input.kind === "document" ? input : undefined;
  const inPlace = read && !adapter.live ? await findInCatalog(context, namespace, read.location) : undefined;
  const { schemaText, schema } = await renderSchemaFile(
    context,
    adapter.live
      ? proposal.settings
      : {
          namespace,
          description,
          [adapter.key]: relative(context.paths.catalog, inPlace ?? copyPath(context.paths, namespace)),
          ...(adapter.refresh &&
            !inPlace && { refresh_from: refresh_from ?? location, refresh_auth: read?.access.auth }),
          ...rest,
          ...(options.baseUrl && { base_url: options.baseUrl }),
          auth: proposal.usesAuthEnv ? auth : withOwnVariable(auth, options),
          tls,
        },
  );
  const used = inPlace ? { notes: proposal.notes } : proposal;
  return { ...(await loadDraft(context, schema, used)), schemaText, fetchedFrom: read?.document.file };
}

/** Loads a schema file that has not been written, with a proposal in place of its stored copy. */
export async function loadDraft({ adapters }: CatalogContext, schema: Document, proposal: Partial<Proposal> = {}) {
  const { load, copy, secrets, notes = [] } = proposal;
  return {
    service: await readSchemaFile(schema, adapters),
    loaded: await loadSchemaFile(schema, load ? adapters.map((each) => ({ ...each, importer: load })) : adapters),
    copy,
    secrets,
    notes: notes.map((note) => ({ file: schema.file, ...note })),
  };
}

/** The source as the catalog names it, if it is among the files being replaced. It is then used in place, with no copy. */
async function findInCatalog(context: CatalogContext, namespace: string, source: string): Promise<string | undefined> {
  if (isUrl(source)) return undefined;
  const real = realPath(source);
  if (real === realPath(schemaFilePath(context.paths, namespace))) {
    throw new ToolrailError(
      "ALREADY_EXISTS",
      `${source} is in the catalog already, just where its schema file would be written`,
      "To give it settings, move it out of the catalog and add it from there.",
    );
  }
  return (await findOccupants(context, namespace)).find((file) => realPath(file) === real);
}
