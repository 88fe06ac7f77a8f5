import { parse } from "node:path";
import { type Failure, failure, nearest } from "@toolrail/error-shape";
import type { Problem, Tool } from "@toolrail/schema-core";
import type { Catalog } from "@toolrail/schema-core/catalog";
import { formatProblem } from "@toolrail/schema-core/files";
import type { Scope } from "../types.ts";
import { visibleTo } from "./policy.ts";

const MAX_SUGGESTIONS = 5;

/** The named tool, or a failure that names the likely ones. */
export async function lookUp(scope: Scope, name: string): Promise<{ ok: true; tool: Tool } | Failure> {
  const tool = await scope.catalog.lookup(name);
  return tool ? { ok: true, tool } : unknownTool(scope, name.slice(0, 200));
}

async function unknownTool(scope: Scope, name: string): Promise<Failure> {
  const { catalog } = scope;
  const accept = visibleTo(scope);
  const sameNamespace = await catalog.names(name.split("_")[0]);
  const names = (sameNamespace.length > 0 ? sameNamespace : await catalog.names()).filter(accept ?? Boolean);
  const meant = await meantTool(catalog, name, names);
  const similar = (await catalog.search(name, { accept, limit: MAX_SUGGESTIONS })).map(({ tool }) => tool.name);
  const options = [...new Set(meant ? [meant, ...similar] : similar)].slice(0, MAX_SUGGESTIONS);
  const suspect = await faultBehind(catalog, name, meant);
  const broken = await catalogErrors(catalog, suspect);
  const advice =
    options.length > 0
      ? "Use a name from valid_options, or search for the tool."
      : "Search for the tool, and use its name.";

  return failure(
    "UNKNOWN_TOOL",
    `There is no tool named ${name}${meant ? `; did you mean ${meant}?` : ""}`,
    suspect
      ? `It may be in ${suspect.file}, which is broken. Ask a person to mend that: toolrail check shows how.`
      : advice,
    {
      path: "tool",
      received: name,
      ...(options.length > 0 && { valid_options: options }),
      ...(broken.length > 0 && { catalog_errors: broken }),
    },
  );
}

/** The tool that `name` surely stands for: it has a typing mistake, or lacks a namespace that only one tool could have. */
async function meantTool(catalog: Catalog, name: string, names: string[]): Promise<string | undefined> {
  const prefixed = names.filter((known) => known.slice(known.indexOf("_") + 1) === name);
  const meant = nearest(name, names) ?? (prefixed.length === 1 ? prefixed[0] : undefined);
  if (meant === undefined || prefixed.includes(meant)) return meant;
  // A write to all users is not a write to one.
  const letters = (text: string) => text.toLowerCase().replace(/[\s_-]/g, "");
  const [typed, known] = [letters(name), letters(meant)];
  const isOtherNumber = typed !== known && typed.replaceAll("s", "") === known.replaceAll("s", "");
  return isOtherNumber && (await catalog.lookup(meant))?.effect !== "read" ? undefined : meant;
}

/** An error in the file of this name's namespace or, if no file gives the namespace or a near name, in any file. */
async function faultBehind(catalog: Catalog, name: string, meant: string | undefined): Promise<Problem | undefined> {
  const errors = await errorsIn(catalog);
  if (errors.length === 0) return undefined;
  const [namespace] = name.split("_");
  const loaded = (await catalog.namespaces()).find((each) => each.name === namespace);
  if (loaded) return meant ? undefined : errors.find(({ file }) => file === loaded.file);
  return errors.find(({ file }) => parse(file).name === namespace) ?? (meant ? undefined : errors[0]);
}

const errorsIn = async (catalog: Catalog) => (await catalog.problems()).filter(({ severity }) => severity === "error");

/** The first few faults that have cost the catalog tools: perhaps why one cannot be found. */
export async function catalogErrors(catalog: Catalog, first?: Problem): Promise<string[]> {
  const isFirst = ({ file }: Problem) => Number(file === first?.file);
  const errors = (await errorsIn(catalog)).sort((a, b) => isFirst(b) - isFirst(a));
  const shown = errors.slice(0, 3).map((problem) => formatProblem(problem).slice(0, 300));
  return errors.length > shown.length
    ? [...shown, `${errors.length - shown.length} more: toolrail check lists them`]
    : shown;
}
