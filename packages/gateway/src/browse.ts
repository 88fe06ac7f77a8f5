import { parse } from "node:path";
import { nearest, ToolrailError } from "@toolrail/error-shape";
import type { Among, Catalog, Match, Namespace } from "@toolrail/schema-core/catalog";
import { formatProblem } from "@toolrail/schema-core/files";
import { subjectFilter } from "@toolrail/search";
import {
  type Definition,
  type Description,
  type Hit,
  type Listed,
  toDefinition,
  toDescription,
  toHit,
  toListed,
} from "./cards.ts";
import { browseFairly } from "./heavy/offload.ts";
import { catalogErrors, findTool, relevantErrors } from "./pipeline/find-tool.ts";
import type { RequestContext } from "./pipeline/types.ts";
import { visibilityFilter } from "./policy.ts";
import { cutToSize } from "./present/cut.ts";
import { listNamespaces } from "./selection.ts";
import { loadTrust, type Trust } from "./trust.ts";
import type { Result, Success } from "./types.ts";
import { weakMatchAdvice } from "./weak-match.ts";

/** The factor for the score of a tool graded F. It then ranks below any fair alternative, but is still found if there is none. */
const FAILED_SCORE_FACTOR = 0.5;

export const MAX_RESULTS = 100;
export const MAX_QUERY_LENGTH = 10_000;
const MAX_SUBJECT_LENGTH = 200;

/** Which tools to look among. A subject is one or more words that their names must have. */
type Scope = { namespace?: string; subject?: string; limit?: number };

/** A query in plain words, optionally limited to one namespace or subject. */
export type SearchRequest = Scope & { query: string };

export async function search(
  context: RequestContext,
  { query, namespace, subject, limit = 5 }: SearchRequest,
): Promise<Result<Hit[]>> {
  const warnings = new Set<string>();
  const find = (count: number) =>
    context.catalog.search(query.slice(0, MAX_QUERY_LENGTH), {
      namespace,
      accept: toolFilter(context, subject),
      limit: count,
      onWarning: (message) => warnings.add(message),
    });
  const matches = await browseFairly(context.caller, () => rankByTrust(context, Math.min(limit, MAX_RESULTS), find));
  if (matches.length === 0 && namespace) await requireNamespace(context.catalog, namespace);
  const hits = await Promise.all(matches.map((match) => toHit(context, match)));
  const advice = await weakMatchAdvice(context, matches, namespace);
  return cutToSize(context, await withAdvice(context, hits, namespace, [...warnings, ...advice]));
}

function toolFilter(context: RequestContext, subject: string | undefined): Among["accept"] {
  const isVisible = visibilityFilter(context);
  if (!subject) return isVisible;
  const hasSubject = subjectFilter(subject.slice(0, MAX_SUBJECT_LENGTH));
  return (name) => hasSubject(name) && (isVisible?.(name) ?? true);
}

export async function list(
  context: RequestContext,
  { namespace, subject, after, limit = MAX_RESULTS }: Scope & { after?: string },
): Promise<Result<Listed[]>> {
  const size = Math.min(limit, MAX_RESULTS);
  const tools = await browseFairly(context.caller, () =>
    context.catalog.list({ namespace, accept: toolFilter(context, subject), after, limit: size + 1 }),
  );
  if (tools.length === 0 && namespace) await requireNamespace(context.catalog, namespace);
  const trustOf = await loadTrust(context, tools);
  const page = await Promise.all(tools.slice(0, size).map((tool) => toListed(context, tool, trustOf(tool))));
  const last = tools.length > size ? page.at(-1) : undefined;
  page.sort((a, b) => Number(a.grade === "F") - Number(b.grade === "F"));
  const advice = subject && page.length === 0 ? await weakMatchAdvice(context, [], namespace) : [];
  return cutToSize(
    context,
    await withAdvice(context, page, namespace, advice),
    last && { kind: "list", namespace, subject, after: last.name, limit },
  );
}

export async function describe(context: RequestContext, name: string): Promise<Result<Description>> {
  const found = await findTool(context, name);
  if (!found.ok) return found;
  const trustOf = await loadTrust(context, [found.tool]);
  return cutToSize(context, { ok: true, data: await toDescription(context, found.tool, trustOf(found.tool)) });
}

export async function definitions(
  context: RequestContext,
  which: { tool: string } | { limit: number; after?: string; outlines?: boolean },
): Promise<Result<Definition[]>> {
  const found =
    "tool" in which
      ? await findTool(context, which.tool)
      : await context.catalog.list({ ...which, accept: visibilityFilter(context) });
  if ("error" in found) return found;
  const tools = Array.isArray(found) ? found : [found.tool];
  const trustOf = await loadTrust(context, tools);
  return { ok: true, data: await Promise.all(tools.map((tool) => toDefinition(context, tool, trustOf(tool)))) };
}

/** The namespaces, counting only the tools that this caller can see. */
export async function namespaces(context: RequestContext): Promise<Result<Namespace[]>> {
  const accept = visibilityFilter(context);
  return { ok: true, data: await (accept ? listNamespaces(context.catalog, accept) : context.catalog.namespaces()) };
}

/** The named namespace. Throws `UNKNOWN_NAMESPACE` if the catalog lacks it. */
export async function requireNamespace(catalog: Catalog, namespace: string): Promise<Namespace> {
  const all = await catalog.namespaces();
  const found = all.find(({ name }) => name === namespace);
  if (found) return found;
  const names = all.map(({ name }) => name);
  const meant = nearest(namespace, names);
  const details = { path: "namespace", received: namespace, valid_options: names.slice(0, MAX_RESULTS) };
  const errors = (await catalog.problems()).filter(({ severity }) => severity === "error");
  const broken = errors.find(({ file }) => parse(file).name === namespace) ?? (names.length === 0 && errors[0]);
  if (broken) {
    const message = `There is no namespace ${namespace}, and a file is broken: ${formatProblem(broken).slice(0, 300)}`;
    throw new ToolrailError("UNKNOWN_NAMESPACE", message, "Ask a person to fix that file.", details);
  }
  throw new ToolrailError(
    "UNKNOWN_NAMESPACE",
    `There is no namespace ${namespace}${meant ? `; did you mean ${meant}?` : ""}`,
    names.length > 0 ? "Use a name from valid_options." : "Ask a person to add an API first.",
    { ...details, ...(errors.length > 0 && { catalog_errors: await catalogErrors(catalog) }) },
  );
}

async function withAdvice<Item extends Listed>(
  context: RequestContext,
  data: Item[],
  namespace: string | undefined,
  advice: string[] = [],
): Promise<Success<Item[]>> {
  const isAnswered = data.length > 0 && advice.length === 0;
  const concerned = namespace ? [namespace] : isAnswered ? data.map(({ name }) => name.replace(/_.*/s, "")) : undefined;
  const warnings = [...(await relevantErrors(context.catalog, concerned, !namespace)), ...advice];
  if (data.length === 0) {
    const isEmpty = (await context.catalog.namespaces()).length === 0;
    if (!isEmpty) warnings.push("Nothing matched. Try other words for the action and the thing.");
    else if (warnings.length === 0)
      warnings.push(`The catalog is empty.${context.advice.cli ? " A person adds an API with toolrail add." : ""}`);
  }
  return { ok: true, data, ...(warnings.length > 0 && { warnings }) };
}

/** The best `limit` matches of `find`, each with its grade. Tools graded F rank lower. */
async function rankByTrust(
  context: RequestContext,
  limit: number,
  find: (limit: number) => Promise<Match[]>,
): Promise<(Match & { trust: Trust })[]> {
  const withTrust = async (matches: Match[]) => {
    const tools = matches.map(({ tool }) => tool);
    const trustOf = await loadTrust(context, tools);
    return matches.map((match) => ({ ...match, trust: trustOf(match.tool) }));
  };
  const first = await withTrust(await find(limit));
  if (!first.some(({ trust }) => trust.grade === "F")) return first;

  // The tools that would overtake a failed one may lie beyond the limit.
  const wider = first.length < limit ? first : await withTrust(await find(limit * 2 + 10));
  return wider
    .map((match) => (match.trust.grade === "F" ? { ...match, score: match.score * FAILED_SCORE_FACTOR } : match))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
}
