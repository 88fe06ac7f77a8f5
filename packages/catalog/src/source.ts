import { dirname } from "node:path";
import { checkOptions, type OptionRules, ToolrailError } from "@toolrail/error-shape";
import { type Adapter, documentSource, type Importer, loadSchemaFile, type Source } from "@toolrail/schema-core";
import { commonKeys, toProblem } from "@toolrail/schema-core/files";
import type { SourceContext } from "./context.ts";
import { createHost } from "./host.ts";

/** Raise this when the same file would give other tools than before, so that every index reads its files again. */
const SOURCE_REVISION = "24";

const ADAPTER_FIELDS: OptionRules<Adapter> = {
  key: "string",
  title: "string",
  revision: "string",
  format: "object",
  pathFields: "strings",
  settings: "object",
  pathSettings: "strings",
  unsupportedKeys: "function",
  importer: "function",
  executor: "function",
  detect: "function",
  refresh: "function",
  standalone: "object",
  live: "object",
  credentialTargets: "function",
  fetchedFrom: "function",
};

/** Throws if an adapter is malformed, or if it claims a key that a schema file or another adapter has already. */
export function checkAdapters(adapters: readonly Adapter[], reserved: readonly string[] = []): void {
  const taken = new Set([...Object.keys(commonKeys), ...reserved]);
  for (const [at, adapter] of adapters.entries()) {
    checkOptions(adapter, ADAPTER_FIELDS, `adapters[${at}]`);
    if (!adapter?.key || !adapter.importer) {
      throw new ToolrailError("INVALID_ARGUMENT", `adapters[${at}] needs a key and an importer`, "Give it both.");
    }
    for (const key of [adapter.key, ...Object.keys(adapter.settings ?? {})]) {
      if (taken.has(key))
        throw new ToolrailError("INVALID_ARGUMENT", `The key ${key} is taken`, "Give the adapter another.");
      taken.add(key);
    }
  }
}

/** A source for every kind of file that a catalog can hold. It reaches no server, so it is safe for any folder. */
export function createSource(adapters: readonly Adapter[]): Source {
  return documentSource((document) => {
    const standalone = adapters.find((each) => each.standalone?.matches(document.value))?.standalone;
    return standalone ? standalone.load(document) : loadSchemaFile(document, adapters);
  });
}

/**
 * The options with which an index reads a user's own catalog. Live sources may be reached, and changes that wait for a
 * person are held back.
 *
 * @example
 * const index = openIndex({ cacheFolder: paths.cache, folders: () => [paths.catalog], ...catalogSource(context) });
 */
export function catalogSource(context: SourceContext): { source: Source; revision: string } {
  const host = createHost(context);
  const adapters = context.adapters.map((adapter): Adapter => {
    const importer: Importer = async (file, service) => {
      const loaded = await (adapter.live?.importer(file, service, host) ?? importSafely(adapter, file, service));
      const copy = adapter.live ? host.copyPath(service.namespace) : file;
      if (dirname(copy) !== context.paths.documents) return loaded;
      return (await import("./holds/accepted.ts")).withHolds(loaded, copy, service.namespace);
    };
    return { ...adapter, importer };
  });
  const revision = [SOURCE_REVISION, ...adapters.flatMap((each) => each.revision ?? [])].join();
  return { source: createSource(adapters), revision };
}

/** Runs an importer, and reports what it throws as a problem. The namespace then stays, so that a refresh can repair it. */
export async function importSafely(adapter: Adapter, ...[file, service]: Parameters<Importer>): ReturnType<Importer> {
  try {
    return await adapter.importer(file, service);
  } catch (error) {
    return { tools: [], files: [], problems: [toProblem(error, file)] };
  }
}
