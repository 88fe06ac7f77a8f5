import type { Tool } from "@toolrail/schema-core";
import { type Among, type Catalog, type Match, type SearchOptions, toOutline } from "@toolrail/schema-core/catalog";
import { joinStores, type SearchStore, searchTools } from "@toolrail/search";
import type { Database } from "@toolrail/sqlite";
import { cacheUntilChanged } from "./cache-until-changed.ts";
import { ID_BY_OTHER_NAME } from "./other-names.ts";
import { prepareSearchStore } from "./search-store.ts";
import { readProblems, type SourceRow } from "./sources.ts";

export type ToolRow = Pick<SourceRow, "file" | "folder" | "files" | "stamp"> & { tool: string };

type Search = (query: string, options: SearchOptions, extra?: SearchStore) => Match[];

export type Queries = ReturnType<typeof prepareQueries>;

export function prepareQueries(database: Database) {
  const rowIn = (table: string) =>
    database.prepare<[string], ToolRow>(
      `SELECT tool, file, folder, files, stamp FROM ${table} JOIN sources ON sources.id = source WHERE name = ?`,
    );
  const [byName, innerByName] = [rowIn("tools"), rowIn("inner_tools")];
  const byOtherName = database.prepare<[string], ToolRow>(
    `SELECT tool, file, folder, files, stamp FROM tools JOIN sources ON sources.id = source WHERE tools.id = ${ID_BY_OTHER_NAME}`,
  );
  // `accept` is called from SQL, so that a limit counts only accepted tools.
  let accept: Among["accept"];
  database.function("accepted", (name) => Number(accept?.(String(name)) ?? true));
  const inRange = "name > @first AND name < @last AND accepted(name)";
  const page = database
    .prepare<[object], string>(`SELECT tool FROM tools WHERE ${inRange} ORDER BY name LIMIT @limit`)
    .pluck();
  const names = database
    .prepare<[object], string>(`SELECT name FROM tools WHERE ${inRange} ORDER BY name LIMIT @limit`)
    .pluck();
  const toolNamed = database.prepare<[string], string>("SELECT tool FROM tools WHERE name = ?").pluck();
  const knownOutlines = cacheUntilChanged(database, () => new Map<string, Tool>());
  const listOutlines = database.transaction((range: object) => {
    const found = names.all(range);
    const known = knownOutlines();
    return found.map((name) => {
      const outline = known.get(name) ?? toOutline(JSON.parse(toolNamed.get(name) as string));
      known.set(name, outline);
      return outline;
    });
  });
  const among = (options: Among) => {
    accept = options.accept;
    const [first, last] = nameRange(options.namespace);
    return { first, last };
  };
  const createStore = prepareSearchStore(database);
  // One transaction, so that another process cannot replace a file's tools halfway through.
  const search: Search = database.transaction<Search>((query, options, extra) => {
    const store = createStore(options.namespace);
    return searchTools(extra ? joinStores(store, extra) : store, query, options);
  });

  return {
    row: (name: string, isInner = false) =>
      byName.get(name) ?? (isInner ? innerByName.get(name) : undefined) ?? byOtherName.get(name),
    problems: cacheUntilChanged(database, () => readProblems(database)),
    version: cacheUntilChanged(database, () => Symbol()),
    search,
    list({ after, limit, outlines, ...options }: Parameters<Catalog["list"]>[0]): Tool[] {
      const range = { ...among(options), ...(after && { first: after }), limit };
      return outlines ? listOutlines(range) : page.all(range).map((tool) => JSON.parse(tool));
    },
    names: (namespace?: string) => names.all({ ...among({ namespace }), limit: -1 }),
  };
}

/** Names are ASCII and start with `NAMESPACE_`, so a namespace is one range of the name index. */
function nameRange(namespace: string | undefined): [string, string] {
  return namespace === undefined ? ["", "\x7f"] : [`${namespace}_`, `${namespace}_\x7f`];
}
