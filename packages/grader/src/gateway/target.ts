import { nearest, ToolrailError } from "@toolrail/error-shape";
import { requireNamespace } from "@toolrail/gateway";
import type { Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import type { Catalog, Namespace } from "@toolrail/schema-core/catalog";

/** The tools that a namespace's or a tool's name stands for, and all of that namespace. */
export type Target = { namespace: Namespace; tools: Tool[]; neighbours: Tool[] };

export async function findTarget(catalog: Catalog, name: string): Promise<Target> {
  const [first = ""] = name.split("_");
  const namespace = await requireNamespace(catalog, first);
  const neighbours = await catalog.list({ namespace: first, limit: namespace.tools });
  const tools = name === first ? neighbours : neighbours.filter((tool) => tool.name === name);
  if (name === first || tools.length > 0) return { namespace, tools, neighbours };
  const names = neighbours.map((tool) => tool.name);
  const meant = nearest(name, names);
  throw new ToolrailError(
    "UNKNOWN_TOOL",
    `There is no tool named ${name}${meant ? `; did you mean ${meant}?` : ""}`,
    `toolrail list ${first} shows its tools.`,
  );
}

/** The tools that tasks use as steps, which the catalog may not list. */
export async function loadTaskSteps(catalog: Catalog, tools: Tool[]): Promise<Tool[]> {
  const names = new Set(tools.filter(isTask).flatMap(({ binding }) => binding.uses));
  const found = await Promise.all([...names].map((name) => catalog.lookup(name, { isInner: true })));
  return found.filter((tool) => tool !== undefined);
}
