import { openIndex, type ToolIndex } from "@toolrail/index";
import type { Credentials } from "@toolrail/schema-core";
import { catalogSource, SOURCE_REVISION } from "./catalog/source.ts";
import { type Config, liveConfig } from "./config.ts";
import { type Environment, homeVariables } from "./credentials.ts";
import { type HomePaths, homePaths } from "./paths.ts";

/** What everything in a home works from. */
export type Parts = {
  paths: HomePaths;
  config(): Promise<Config>;
  credentials: Credentials;
  /** All variables, for the proxy settings. */
  variables(): Environment;
  index: ToolIndex;
  progress(message: string): void;
};

export function openParts(folder: string, env: Environment, progress: Parts["progress"]): Parts {
  const paths = homePaths(folder);
  const config = liveConfig(paths);
  const { credentials, inFile } = homeVariables(paths.env, env);
  const index = openIndex({
    cacheFolder: paths.cache,
    folders: async () => [paths.catalog, ...(await config()).catalog_folders],
    source: catalogSource,
    revision: SOURCE_REVISION,
    onLoad: (file) => progress(`Indexing ${file}`),
  });
  return { paths, config, credentials, variables: () => ({ ...inFile(), ...env }), index, progress };
}
