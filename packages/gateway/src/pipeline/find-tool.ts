import { parse } from "node:path";
import { type Failure, failure, nearest } from "@toolrail/error-shape";
import type { Problem, Tool } from "@toolrail/schema-core";
import type { Catalog } from "@toolrail/schema-core/catalog";
import { formatProblem } from "@toolrail/schema-core/files";
import { visibilityFilter } from "../policy.ts";
import type { RequestContext } from "./types.ts";

const MAX_SUGGESTIONS = 5;

export type Found = { ok: true; tool: Tool } | Failure;

/** Finds a tool that the caller named. If there is none, the failure suggests similar names. */
export async function findTool(context: RequestContext, name: string): Promise<Found> {
  const tool = await context.catalog.lookup(name);
  return tool ? { ok: true, tool } : unknownTool(context, name.slice(0, 200));
}

/** Finds a tool that another tool names. It may be one that no caller is offered. */
export async function findInnerTool(context: RequestContext, name: string): Promise<Found> {
  const tool = await context.catalog.lookup(name, { isInner: true });
  if (tool) return { ok: true, tool };
  return failure(
    "UNKNOWN_TOOL",
    `The catalog no longer has ${name}`,
    `Ask a person to ${context.advice.cli ? "run toolrail check" : "check the catalog"}.`,
  );
}

async function unknownTool(context: RequestContext, name: string): Promise<Failure> {
  const { catalog } = context;
  const accept = visibilityFilter(context);
  const sameNamespace = await catalog.names(name.split("_")[0]);
  const names = (sameNamespace.length > 0 ? sameNamespace : await catalog.names()).filter(accept ?? Boolean);
  const meant = await findIntendedTool(catalog, name, names);
  const similar = (await catalog.search(name, { accept, limit: MAX_SUGGESTIONS })).map(({ tool }) => tool.name);
  const options = [...new Set(meant ? [meant, ...similar] : similar)].slice(0, MAX_SUGGESTIONS);
  const suspect = await findLikelyCause(catalog, name, meant);
  const broken = await catalogErrors(catalog, suspect);
  const advice =
    options.length > 0
      ? "Use a name from valid_options, or search for the tool."
      : "Search for the tool, and use its name.";

  return failure(
    "UNKNOWN_TOOL",
    `There is no tool named ${name}${meant ? `; did you mean ${meant}?` : ""}`,
    suspect
      ? `It may be in ${suspect.file}, which is broken. Ask a person to fix that${context.advice.cli ? ": toolrail check shows how" : ""}.`
      : advice,
    {
      path: "tool",
      received: name,
      ...(options.length > 0 && { valid_options: options }),
      ...(broken.length > 0 && { catalog_errors: broken }),
    },
  );
}

/** The tool that was clearly intended, when `name` has a typing mistake or only lacks its namespace. */
async function findIntendedTool(catalog: Catalog, name: string, names: string[]): Promise<string | undefined> {
  const prefixed = names.filter((known) => known.slice(known.indexOf("_") + 1) === name);
  const meant = nearest(name, names) ?? (prefixed.length === 1 ? prefixed[0] : undefined);
  if (meant === undefined || prefixed.includes(meant)) return meant;
  // Never suggest a write that differs only by a plural: deleteUsers is not deleteUser.
  const letters = (text: string) => text.toLowerCase().replace(/[\s_-]/g, "");
  const [typed, known] = [letters(name), letters(meant)];
  const differsByPlural = typed !== known && typed.replaceAll("s", "") === known.replaceAll("s", "");
  return differsByPlural && (await catalog.lookup(meant))?.effect !== "read" ? undefined : meant;
}

/** The catalog error that may explain a missing tool: one in its namespace's file or, with no better lead, in any file. */
async function findLikelyCause(
  catalog: Catalog,
  name: string,
  meant: string | undefined,
): Promise<Problem | undefined> {
  const errors = await loadErrors(catalog);
  if (errors.length === 0) return undefined;
  const [namespace] = name.split("_");
  const loaded = (await catalog.namespaces()).find((each) => each.name === namespace);
  if (loaded) return meant ? undefined : errors.find(({ file }) => file === loaded.file);
  return errors.find(({ file }) => parse(file).name === namespace) ?? (meant ? undefined : errors[0]);
}

const loadErrors = async (catalog: Catalog) =>
  (await catalog.problems()).filter(({ severity }) => severity === "error");

/** The first few errors that kept tools out of the catalog, which may be why one cannot be found. */
export async function catalogErrors(catalog: Catalog, first?: Problem): Promise<string[]> {
  const isFirst = ({ file }: Problem) => Number(file === first?.file);
  return summarizeErrors((await loadErrors(catalog)).sort((a, b) => isFirst(b) - isFirst(a)));
}

/**
 * The errors that bear on some namespaces, or on any if none is named. A file that did not load at all might have held
 * any tool, so `includesUnloaded` adds its errors.
 */
export async function relevantErrors(
  catalog: Catalog,
  namespaces: string[] | undefined,
  includesUnloaded: boolean,
): Promise<string[]> {
  const errors = await loadErrors(catalog);
  if (!namespaces || errors.length === 0) return summarizeErrors(errors);
  const loaded = await catalog.namespaces();
  return summarizeErrors(
    errors.filter(({ file }) => {
      // A stored document is named after its namespace.
      const owner = loaded.find((each) => each.file === file) ?? loaded.find(({ name }) => name === parse(file).name);
      return owner ? namespaces.includes(owner.name) : includesUnloaded;
    }),
  );
}

function summarizeErrors(errors: Problem[]): string[] {
  const shown = errors.slice(0, 3).map((problem) => formatProblem(problem).slice(0, 300));
  return errors.length > shown.length ? [...shown, `${errors.length - shown.length} more`] : shown;
}
