import { type Failure, nearest, ToolrailError } from "@toolrail/error-shape";
import { type Entry, unknownWrite } from "@toolrail/idempotency";
import type { Among, Catalog, Namespace } from "@toolrail/schema-core/catalog";
import { matchesAny } from "./policy.ts";
import type { Scope, Settings } from "./types.ts";

/** The only tools that a caller knows of: the name of one of the settings' `selections`, or patterns as in a policy. */
export type Selection = string | readonly string[];

/** `catalog` as if it held only a selection. What those tools call themselves is still found. Throws for an unknown name. */
export function narrowed(catalog: Catalog, selection: Selection, { selections = {} }: Settings): Catalog {
  const patterns = typeof selection === "string" ? patternsNamed(selection, selections) : selection;
  const isSelected = (name: string) => matchesAny(patterns, name);
  const among = <Options extends Among>(options: Options): Options => ({
    ...options,
    accept: (name: string) => isSelected(name) && (options.accept?.(name) ?? true),
  });
  return {
    ...catalog,
    async lookup(name, options) {
      const tool = await catalog.lookup(name, options);
      return tool && (options?.isInner || isSelected(tool.name)) ? tool : undefined;
    },
    search: (query, options) => catalog.search(query, among(options)),
    list: (options) => catalog.list(among(options)),
    names: async (namespace) => (await catalog.names(namespace)).filter(isSelected),
    namespaces: () => namespacesWith(catalog, isSelected),
    // They name files and tools outside the selection.
    problems: async () => [],
  };
}

/** The namespaces that have an accepted tool, each counting only those. */
export async function namespacesWith(catalog: Catalog, accept: (name: string) => boolean): Promise<Namespace[]> {
  const counts = new Map<string | undefined, number>();
  for (const name of (await catalog.names()).filter(accept)) {
    const [namespace] = name.split("_");
    counts.set(namespace, (counts.get(namespace) ?? 0) + 1);
  }
  const all = await catalog.namespaces();
  return all.filter(({ name }) => counts.has(name)).map((each) => ({ ...each, tools: counts.get(each.name) ?? 0 }));
}

/** One caller may use several selections, and in each knows only of the writes that its tools could have made. */
export async function outsideSelection({ catalog }: Scope, entry: Entry | undefined): Promise<Failure | undefined> {
  if (!entry) return undefined;
  for (const { tool } of (entry.tool === "batch" && entry.ops) || [entry]) {
    // It may have been renamed since.
    const { name = tool } = (await catalog.lookup(tool, { isInner: true })) ?? {};
    if (!(await catalog.lookup(name))) return unknownWrite(entry.write_id);
  }
  return undefined;
}

function patternsNamed(name: string, selections: Record<string, readonly string[]>): readonly string[] {
  const patterns = Object.hasOwn(selections, name) && selections[name];
  if (patterns) return patterns;
  const meant = nearest(name, Object.keys(selections));
  throw new ToolrailError(
    "UNKNOWN_SELECTION",
    `There is no selection named ${name.slice(0, 100)}${meant ? `; did you mean ${meant}?` : ""}`,
    "Ask a person to put it under selections in config.yaml.",
  );
}
