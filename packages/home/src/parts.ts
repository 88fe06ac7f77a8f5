import { join } from "node:path";
import { catalogSource, checkAdapters } from "@toolrail/catalog/source";
import type { FunctionTool } from "@toolrail/function-adapter";
import { type DocumentIndex, type IndexOptions, openDocuments, openIndex, type ToolIndex } from "@toolrail/index";
import type { Adapter, Auth, Credentials, EnvFiles } from "@toolrail/schema-core";
import { BUILT_IN_ADAPTERS } from "./adapters.ts";
import { type Database, homeDatabase } from "./database/choose.ts";
import { functionsCatalog } from "./functions.ts";
import { delegateLargeFiles } from "./indexing/delegate.ts";
import { type HomePaths, homePaths } from "./paths.ts";
import { type Config, liveConfig } from "./settings/config.ts";
import { envTextWith, readEnvFile, withVariable } from "./settings/env-file.ts";
import { type Environment, liveVariables, type Variables, waitingForSaves } from "./settings/variables.ts";

/** The settings, stores and indexes that the rest of a home is wired from. */
export type Parts = {
  paths: HomePaths;
  adapters: readonly Adapter[];
  config(): Promise<Config>;
  /** Checks config.yaml and `.env` once each, and waits for either if it is being saved. */
  configAndVariables(): Promise<[Config, Variables]>;
  credentials: Credentials;
  /** The value of a credential that comes from a sign-in or a program. */
  loadCredential?(namespace: string, auth: Auth, url: string): Promise<string | undefined>;
  /** Checks `.env`, and returns the variables as they are now. */
  currentVariables(): Variables;
  /** All variables, for the proxy settings. */
  variables(): Environment;
  database: Database;
  index: ToolIndex;
  documents: DocumentIndex;
  envFiles: EnvFiles;
  progress(message: string): void;
};

const envFiles: EnvFiles = {
  read: (file) => readEnvFile(file).all(),
  canHold: (name, value) => withVariable("", name, value) !== undefined,
  textWith: envTextWith,
};

export function openParts(
  folder: string,
  env: Environment,
  progress: Parts["progress"],
  functions: readonly FunctionTool[] = [],
  ownAdapters: readonly Adapter[] = [],
  loadCredential?: Parts["loadCredential"],
): Parts {
  // A program's own adapters come first, so that they can claim a URL before a built-in one probes it.
  const adapters = [...ownAdapters, ...BUILT_IN_ADAPTERS];
  checkAdapters(adapters, ["http", "function", "steps"]);
  const paths = homePaths(folder);
  const currentVariables = liveVariables(paths.env, env);
  const [currentConfig, savedVariables] = [liveConfig(paths), waitingForSaves(paths.env, currentVariables)];
  const configAndVariables = () => Promise.all([currentConfig(), savedVariables()]);
  // The server reads the settings before a caller's token, so this waits for `.env` too.
  const config = async () => (await configAndVariables())[0];
  const credentials: Credentials = (name) => currentVariables().get(name);
  const variables = () => currentVariables().withProxies();
  const indexOptions: IndexOptions = {
    // Other users of the home lack these adapters, and would read the same files differently.
    cacheFolder:
      ownAdapters.length > 0 ? join(paths.cache, "adapters", ownAdapters.map(({ key }) => key).join("+")) : paths.cache,
    folders: async () => [paths.catalog, ...(await config()).catalog_folders],
    ...catalogSource({ paths, adapters, credentials, loadCredential, variables, progress }),
    onLoad: (file) => progress(`Indexing ${file}`),
  };
  // A program's own adapters cannot be handed to a thread.
  const delegate = ownAdapters.length > 0 ? undefined : delegateLargeFiles(paths);
  const index = openIndex({ ...indexOptions, delegate, inMemory: functionsCatalog(functions) });
  const documents = openDocuments(indexOptions);
  const database = homeDatabase(paths.data, credentials);
  return {
    paths,
    adapters,
    config,
    configAndVariables,
    credentials,
    loadCredential,
    currentVariables,
    variables,
    database,
    index,
    documents,
    envFiles,
    progress,
  };
}
