import { dirname } from "node:path";
import { type Adapter, readDocument, type Service, type Tool } from "@toolrail/schema-core";
import { findAdapter, readSchemaFile } from "@toolrail/schema-core/files";
import type { CatalogContext } from "./context.ts";
import { copyPath } from "./files.ts";
import { createHost } from "./host.ts";
import { importSafely } from "./source.ts";

/** The document or listing that a schema file takes its tools from. */
export type StoredCopy = {
  adapter: Adapter;
  service: Service;
  path: string;
  /** Whether `add` made it, so that `refresh` may replace it. */
  isOwn: boolean;
  /** Its tools before any hold or curation, or nothing if the server has never been listed. It asks no server. */
  tools(): Promise<Tool[] | undefined>;
};

/** Finds the copy behind a catalog file. A standalone document has none, nor has a schema file that only declares tools. */
export async function findStoredCopy(context: CatalogContext, file: string): Promise<StoredCopy | undefined> {
  const { adapters, paths } = context;
  // A program's functions have no file.
  if (!file) return undefined;
  const document = await readDocument(file);
  if (adapters.some((each) => each.standalone?.matches(document.value))) return undefined;
  const service = await readSchemaFile(document, adapters);
  const { adapter, path: named } = findAdapter(service, adapters);
  const path = adapter?.live ? copyPath(paths, service.namespace) : named;
  if (!adapter || !path) return undefined;
  const tools = async () =>
    adapter.live
      ? adapter.live.storedTools(file, service, createHost(context))
      : (await importSafely(adapter, path, service)).tools;
  return { adapter, service, path, isOwn: dirname(path) === paths.documents, tools };
}
