import type { Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import type { GradeOptions } from "./types.ts";

/** Tools by each name under which another tool may refer to them. */
export type KnownTools = ReadonlyMap<string, Tool>;

export function knownTools(
  tools: readonly Tool[],
  { neighbours = tools, inner = [] }: Pick<GradeOptions, "neighbours" | "inner">,
): KnownTools {
  const entries = [...inner, ...neighbours].flatMap((tool) =>
    [tool.name, tool.renamed_from ?? tool.name].map((name) => [name, tool] as const),
  );
  return new Map(entries);
}

/** The tools that perform a write: the tool itself, or a task's steps. An unknown step is undefined. */
export function findWriters(tool: Tool, known: KnownTools): (Tool | undefined)[] {
  if (!isTask(tool)) return [tool];
  const steps = tool.binding.uses.map((name) => known.get(name));
  return steps.filter((step) => !step || (step.effect !== "read" && !isTask(step)));
}

/** The host that a tool calls, if it has an address. */
export function hostOf({ binding: { base_url = "" } }: Tool): string | undefined {
  return URL.canParse(base_url) ? new URL(base_url).hostname : undefined;
}
