import { join } from "node:path";
import { checkOptions, type OptionRules } from "@toolrail/error-shape";
import type { Loaded, Source, Tool } from "@toolrail/schema-core";
import { memoizeByObject, shareRuns } from "@toolrail/schema-core/calls";
import type { Catalog, Prompt } from "@toolrail/schema-core/catalog";
import { toProblem } from "@toolrail/schema-core/files";
import type { MemoryCatalog } from "@toolrail/search";
import type { Database } from "@toolrail/sqlite";
import { cacheFile } from "./cache-file.ts";
import { type CatalogFile, catalogFiles } from "./files.ts";
import { followFolders } from "./follow.ts";
import { withMemoryTools } from "./memory-tools.ts";
import { prepareQueries, type Queries, type ToolRow } from "./queries.ts";
import { readSettled } from "./settled.ts";
import { readNamespaces, readPrompts } from "./sources.ts";
import { indexFile, isFresh, type StaleFile, type SyncOptions } from "./sync.ts";
import { FORMAT, TABLES } from "./tables.ts";

const MAX_PARSED_TOOLS = 256;
const RECENT_MILLISECONDS = 20;

type LookupOptions = { isInner?: boolean; folders?: readonly string[] };
type Connection = { database: Database; queries: Queries };

/** What an index is made from, and where it is kept. */
export type IndexOptions = SyncOptions & {
  /** Holds the database. Many processes may share it, and it is safe to delete. */
  cacheFolder: string;
  /** The catalog's folders, as absolute paths. It is asked at each use. */
  folders(): readonly string[] | Promise<readonly string[]>;
  /** More tools, which are listed and ranked together with those of the files. They are never written to the database. */
  inMemory?: MemoryCatalog;
};

/** A catalog that keeps itself in step with its folders. */
export type ToolIndex = Omit<Catalog, "lookup"> & {
  /** A caller that has just read the list of folders can pass it as `folders`, so that it is not read again. */
  lookup(name: string, options?: LookupOptions): Promise<Tool | undefined>;
  /**
   * Syncs now. `known` holds the loaded contents of files that the caller has just written, to avoid loading them
   * again.
   */
  sync(known?: ReadonlyMap<string, Loaded>): Promise<void>;
  /** Reads one file that another index over the same cache has delegated. */
  indexFile(file: StaleFile): Promise<void>;
  /** Every file in the folders, whether or not it gives tools. */
  files(): Promise<CatalogFile[]>;
  prompts(): Promise<Prompt[]>;
  /** A value that stays identical until the index changes. */
  version(): Promise<unknown>;
  close(): void;
};

const OPTIONS: OptionRules<IndexOptions> = {
  source: "object",
  revision: "string",
  onLoad: "function",
  delegate: "function",
  cacheFolder: "string",
  folders: "function",
  inMemory: "object",
};

/**
 * Opens an index. Nothing is read until it is used.
 *
 * @example
 * const index = openIndex({ cacheFolder, folders: () => [catalogFolder], source: documentSource(loadSchemaFile) });
 * const matches = await index.search("cancel an order", { limit: 5 });
 */
export function openIndex(given: IndexOptions): ToolIndex {
  checkOptions(given, OPTIONS, "options");
  const options = { ...given, source: settledSource(given) };
  const connection = cacheFile(join(options.cacheFolder, `index-${FORMAT}.db`), TABLES, (database) => ({
    database,
    queries: prepareQueries(database),
  }));
  const parsed = new Map<string, { json: string; tool: Tool }>();
  let recent = { rows: new Map<string, ToolRow>(), until: 0 };
  const follower = followFolders();
  let queue: Promise<unknown> = Promise.resolve();
  let recheck: NodeJS.Timeout | undefined;

  /** Runs syncs one at a time, so that concurrent requests read a changed file only once. */
  function enqueue<Result>(work: (connection: Connection, folders: readonly string[]) => Promise<Result>) {
    const result = queue.then(async () => {
      const folders = await options.folders();
      connection.followFile();
      return connection.use((current) => work(current, folders)).finally(() => recent.rows.clear());
    });
    queue = result.catch(() => undefined);
    return result;
  }

  function sync(known?: ReadonlyMap<string, Loaded>): Promise<void> {
    const source = { load: async (file: string) => known?.get(file) ?? options.source.load(file) };
    const onLoad = (file: string) => known?.has(file) || options.onLoad?.(file);
    const own = { ...options, source, onLoad, ...(known && { delegate: undefined }) };
    return enqueue(({ database }, folders) => follower.recheck(database, folders, own));
  }

  function synced<Result>(read: (connection: Connection) => Result): Promise<Result> {
    return enqueue(async (current, folders) => {
      await follower.catchUp(current.database, folders, options);
      clearTimeout(recheck);
      // The check runs after the result is returned, so nobody waits for it. If it fails, the next use reports why.
      if (follower.isOverdue()) recheck = setTimeout(() => sync().catch(() => {})).unref();
      return read(current);
    });
  }

  /** Returns the same object for an unchanged row, so that callers can use the tool as a cache key. */
  function toTool(name: string, json: string): Tool {
    const known = parsed.get(name);
    if (known?.json === json) return known.tool;
    if (parsed.size >= MAX_PARSED_TOOLS) parsed.clear();
    const tool: Tool = JSON.parse(json);
    parsed.set(name, { json, tool });
    return tool;
  }

  /** Keeps a row until this process next syncs, and briefly, since another may. Its files are still checked at each use. */
  function recentRow(queries: Queries, name: string, isInner = false): ToolRow | undefined {
    const now = performance.now();
    if (now > recent.until) recent = { rows: new Map(), until: now + RECENT_MILLISECONDS };
    const key = `${isInner} ${name}`;
    const row = recent.rows.get(key) ?? queries.row(name, isInner);
    if (row && recent.rows.size < MAX_PARSED_TOOLS) recent.rows.set(key, row);
    return row;
  }

  const checkFiles = memoizeByObject((row: ToolRow) => shareRuns(() => isFresh(row, options)));

  async function lookup(name: string, { isInner, folders: known }: LookupOptions = {}): Promise<Tool | undefined> {
    const folders = known ?? (await options.folders());
    const found = await connection.use(({ queries }) => recentRow(queries, name, isInner));
    if (found && folders.includes(found.folder) && (await checkFiles(found)())) return toTool(name, found.tool);
    // This does not rely on the watcher, because a call must never run a tool whose file has changed.
    await sync();
    return connection.use(({ queries }) => {
      const row = queries.row(name, isInner);
      return row && toTool(name, row.tool);
    });
  }

  const { inMemory } = options;
  const index: ToolIndex = {
    lookup,
    search: (query, options) =>
      synced(({ queries }) => queries.search(query, options, inMemory?.searchStore(options.namespace))),
    list: (options) => synced(({ queries }) => queries.list(options)),
    names: (namespace) => synced(({ queries }) => queries.names(namespace)),
    namespaces: () => synced(({ database }) => readNamespaces(database)),
    problems: () => connection.use(({ queries }) => [...follower.problems(), ...queries.problems()]),
    prompts: () => synced(({ database }) => readPrompts(database)),
    version: () => synced(({ queries }) => queries.version()),
    sync,
    indexFile: (file) =>
      enqueue(async ({ database }) => {
        if (database.memory) throw new Error("The index's file cannot be written");
        await indexFile(database, file, options);
      }),
    async files() {
      const folders = await options.folders();
      return synced(({ database }) => catalogFiles(database, folders));
    },
    close() {
      clearTimeout(recheck);
      follower.close();
      connection.close();
    },
  };
  return inMemory ? { ...index, ...withMemoryTools(index, inMemory) } : index;
}

/** Wraps a source so that it never reads a file in the middle of a save. */
function settledSource({ source, cacheFolder }: IndexOptions): Source {
  return {
    load: (file) =>
      readSettled(file, cacheFolder).then(
        ({ text }) => source.load(file, text),
        (error: unknown) => ({ tools: [], files: [], problems: [toProblem(error, file)] }),
      ),
  };
}
