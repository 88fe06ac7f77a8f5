import { nearest } from "@toolrail/error-shape";
import { problemAt } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import type { Loaded, Problem } from "../interfaces.ts";
import { isTask } from "../steps-binding.ts";
import type { Tool } from "../tool.ts";
import { matchesWildcard } from "../wildcard.ts";
import { didYouMean } from "./entry-error.ts";
import type { Filter, Service } from "./format.ts";
import { idOf } from "./toolset.ts";

const KEYS = ["name", "tag", "method"] as const;

/** What each key of a filter is compared with. */
const SUBJECTS: Record<(typeof KEYS)[number], (tool: Tool) => string[]> = {
  name: ({ name, renamed_from = name }) => [idOf(name), idOf(renamed_from)],
  tag: ({ tags = [] }) => tags,
  method: ({ binding }) => ("method" in binding ? [String(binding.method)] : []),
};

/** Splits a file's tools by its `include` and `exclude`, and reports each pattern that matches nothing. */
export async function filterTools(
  document: Document,
  { include, exclude }: Service,
  all: Tool[],
): Promise<Pick<Loaded, "tools" | "excluded" | "problems">> {
  if (!include && !exclude) return { tools: all, problems: [] };
  const isMatched = (filters: Filter[], tool: Tool) => filters.some((filter) => matches(filter, tool));
  const isOffered = (tool: Tool) =>
    (!include || isTask(tool) || isMatched(include, tool)) && !isMatched(exclude ?? [], tool);

  const problems: Problem[] = [];
  for (const [key, filters = []] of Object.entries({ include, exclude })) {
    for (const [index, filter] of filters.entries()) {
      // With no tools at all, the source's own error is the cause.
      for (const message of all.length > 0 ? idleParts(filter, all) : []) {
        problems.push({ ...(await problemAt(document, [key, index], message)), severity: "warning" });
      }
    }
  }
  return { tools: all.filter(isOffered), excluded: all.filter((tool) => !isOffered(tool)), problems };
}

/** Every key that is given must match, by any of its patterns. */
function matches(filter: Filter, tool: Tool): boolean {
  return KEYS.every((key) => {
    const fits = (pattern: string) => SUBJECTS[key](tool).some((subject) => matchesWildcard(pattern, subject));
    return filter[key]?.some((pattern) => fits(key === "name" ? asId(pattern, tool) : pattern)) ?? true;
  });
}

/** People write the source's own spelling, such as `repos/get`, or the full name that search shows. */
function asId(pattern: string, tool: Tool): string {
  const spelled = pattern.replace(/[^\w*-]/gu, "_");
  const isFull = matchesWildcard(`${tool.namespace}_*`, spelled) && !matchesWildcard(spelled, idOf(tool.name));
  return isFull ? idOf(spelled) : spelled;
}

function idleParts(filter: Filter, tools: Tool[]): string[] {
  const isIdle = (part: Filter) => !tools.some((tool) => matches(part, tool));
  const idle = KEYS.flatMap((key) =>
    (filter[key] ?? [])
      .filter((pattern) => isIdle({ [key]: [pattern] }))
      .map((pattern) => {
        const meant = nearest(pattern, new Set(tools.flatMap(SUBJECTS[key])));
        return `has the ${key} ${pattern}, which matches no tool${didYouMean(meant)}`;
      }),
  );
  return idle.length === 0 && isIdle(filter) ? ["matches no tool: none has all that it asks for"] : idle;
}
