import type { Match } from "@toolrail/schema-core/catalog";
import { listSubjects } from "@toolrail/search";
import type { RequestContext } from "./pipeline/types.ts";
import { visibilityFilter } from "./policy.ts";

const MAX_MISSED_SHOWN = 5;
const MAX_OUTLINES = 2;
const MAX_OUTLINE_LENGTH = 500;

/** If the first match is weak or there is none, says so and outlines the APIs that the request is likely to be for. */
export async function weakMatchAdvice(
  context: RequestContext,
  matches: Match[],
  namespace?: string,
): Promise<string[]> {
  const missed = matches[0]?.missed;
  if (matches.length > 0 && !missed) return [];
  const likely = namespace ? [namespace] : await findLikelyNamespaces(context, matches);
  const outlines = (await Promise.all(likely.map((name) => outline(context, name)))).flat();
  if (!missed) return outlines;
  const words = missed.slice(0, MAX_MISSED_SHOWN).join(", ");
  const advice = `No tool matches well: the first says little of ${words}. If none fits, search for one step in the API's own words, or list a subject's tools: search with namespace and subject, and no query.`;
  return [[advice, ...outlines].join(" ")];
}

async function findLikelyNamespaces({ catalog }: RequestContext, matches: Match[]): Promise<string[]> {
  if (matches.length > 0) return [...new Set(matches.map(({ tool }) => tool.namespace))].slice(0, MAX_OUTLINES);
  const all = await catalog.namespaces();
  return all.length <= MAX_OUTLINES ? all.map(({ name }) => name) : [];
}

async function outline(context: RequestContext, namespace: string): Promise<string[]> {
  const isVisible = visibilityFilter(context) ?? (() => true);
  const names = (await context.catalog.names(namespace)).filter((name) => isVisible(name));
  const all = listSubjects(names).join(", ");
  const shown =
    all.length > MAX_OUTLINE_LENGTH ? `${all.slice(0, all.lastIndexOf(",", MAX_OUTLINE_LENGTH))} and more` : all;
  return all ? [`Subjects in ${namespace}: ${shown}.`] : [];
}
