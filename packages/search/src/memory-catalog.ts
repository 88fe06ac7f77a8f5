import { ToolrailError } from "@toolrail/error-shape";
import type { Loaded, Tool } from "@toolrail/schema-core";
import type { Among, Catalog } from "@toolrail/schema-core/catalog";
import { entriesOf, type Profile } from "./entries/entry.ts";
import { postingsBuilder, toPostings } from "./postings.ts";
import { searchTools } from "./ranking/search.ts";
import type { SearchStore } from "./store.ts";

/** Tools for a catalog in memory. What an importer or `loadSchemaFile` returns can be passed as it is. */
export type ToolGroup = Pick<Loaded, "tools" | "excluded" | "description"> & Partial<Pick<Loaded, "problems">>;

/** A catalog in memory. `searchStore` lets another catalog rank these tools together with its own. */
export type MemoryCatalog = Catalog & { searchStore(namespace?: string): SearchStore };

/**
 * Creates a catalog that needs no files and no database, and ranks tools exactly as `@toolrail/index` does. Throws
 * `INVALID_CONFIG` if two tools have the same name.
 *
 * @example
 * const gateway = createGateway({ catalog: memoryCatalog([{ tools }]), executors });
 */
export function memoryCatalog(groups: readonly ToolGroup[]): MemoryCatalog {
  const tools = groups.flatMap((group) => group.tools);
  const excluded = groups.flatMap((group) => group.excluded ?? []);
  const byName = indexByName(tools);
  const innerByName = indexByName(excluded);
  for (const tool of [...tools, ...excluded]) if (tool.renamed_from) innerByName.set(tool.renamed_from, tool);
  const byOtherName = new Map<string, Tool | undefined>();
  for (const tool of tools) {
    // A name that two tools share means neither of them.
    for (const other of new Set(tool.other_names)) byOtherName.set(other, byOtherName.has(other) ? undefined : tool);
  }
  const namespaces = new Map<string, { description: string; tools: Tool[] }>();
  for (const { description = "", tools } of groups) {
    for (const tool of tools) {
      if (!namespaces.get(tool.namespace)?.tools.push(tool))
        namespaces.set(tool.namespace, { description, tools: [tool] });
    }
  }
  const sorted = tools.toSorted(compareNames);
  const select = ({ namespace, accept = () => true }: Among) =>
    sorted.filter((tool) => (namespace === undefined || tool.namespace === namespace) && accept(tool.name));

  // Stores are built at the first search, so that a program that only makes calls does not pay for them.
  const stores = new Map<string, SearchStore>();
  function searchStore(namespace = ""): SearchStore {
    const wanted = [...namespaces].filter(([name]) => !namespace || name === namespace);
    const store = stores.get(namespace) ?? buildStore(wanted.map(([, { tools }]) => tools));
    if (wanted.length > 0) stores.set(namespace, store);
    return store;
  }

  return {
    searchStore,
    lookup: async (name, options) =>
      byName.get(name) ?? (options?.isInner ? innerByName.get(name) : undefined) ?? byOtherName.get(name),
    search: async (query, options) => searchTools(searchStore(options.namespace), query, options),
    list: async ({ after = "", limit, ...among }) =>
      select(among)
        .filter(({ name }) => name > after)
        .slice(0, limit),
    names: async (namespace) => select({ namespace }).map(({ name }) => name),
    namespaces: async () =>
      [...namespaces]
        .map(([name, { description, tools }]) => ({ name, description, tools: tools.length, file: "" }))
        .sort(compareNames),
    problems: async () => groups.flatMap(({ problems = [] }) => problems),
  };
}

/** Orders tools or namespaces by name, as every catalog lists them. */
export const compareNames = (a: { name: string }, b: { name: string }) => (a.name < b.name ? -1 : 1);

function indexByName(tools: Tool[]): Map<string, Tool> {
  const byName = new Map<string, Tool>();
  for (const tool of tools) {
    if (byName.has(tool.name))
      throw new ToolrailError("INVALID_CONFIG", `Two tools are named ${tool.name}`, "Rename one of them.");
    byName.set(tool.name, tool);
  }
  return byName;
}

function buildStore(toolsByNamespace: Tool[][]): SearchStore {
  const rows: { tool: Tool; profile: Profile }[] = [];
  const ids = new Map<string, number>();
  const builder = postingsBuilder();
  for (const tools of toolsByNamespace) {
    for (const { tool, profile, strengths } of entriesOf(tools)) {
      const id = rows.push({ tool, profile });
      ids.set(tool.name, id);
      builder.add(id, strengths);
    }
  }
  const packed = new Map(builder.pack());
  const row = (id: number) => rows[id - 1] as (typeof rows)[number];
  return {
    toolCount: rows.length,
    lastId: rows.length,
    postings: (term) => toPostings(packed.get(term)),
    knownTerms: (terms) => terms.filter((term) => packed.has(term)),
    findId: (name) => ids.get(name),
    name: (id) => row(id).tool.name,
    profile: (id) => row(id).profile,
    tool: (id) => row(id).tool,
  };
}
