// The entry point of the thread that indexes a large file. It writes to the index as another process would.
import { catalogSource } from "@toolrail/catalog/source";
import { openIndex, type StaleFile } from "@toolrail/index";
import type { Adapter, Source } from "@toolrail/schema-core";
import { serveTasks } from "@toolrail/workers/pool";
import { BUILT_IN_ADAPTERS } from "../adapters.ts";
import type { HomePaths } from "../paths.ts";

/**
 * Resolves to whether the file was indexed. It is left to the main thread if its source is live, since that needs the
 * home's credentials, or if the index cannot be written, since that thread knows how to recover.
 */
async function indexFile(paths: HomePaths, file: StaleFile): Promise<boolean> {
  let isLive = false;
  const importer = async () => {
    isLive = true;
    throw new Error("The source is live");
  };
  const adapters = BUILT_IN_ADAPTERS.map(
    (each): Adapter => ({ ...each, live: each.live && { ...each.live, importer } }),
  );
  const context = { paths, adapters, credentials: () => undefined, variables: () => ({}), progress() {} };
  const { source, revision } = catalogSource(context);
  const load: Source["load"] = async (...which) => {
    const loaded = await source.load(...which);
    return isLive ? importer() : loaded;
  };
  const index = openIndex({ cacheFolder: paths.cache, folders: () => [], source: { load }, revision });
  try {
    await index.indexFile(file);
    return true;
  } catch {
    return false;
  } finally {
    index.close();
  }
}

export type IndexTasks = { indexFile: typeof indexFile };

serveTasks({ indexFile });
