import { failure } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import type { Problem } from "@toolrail/schema-core";
import { formatProblem, resolvePath } from "@toolrail/schema-core/files";
import { detect } from "./add/detect.ts";
import { createAddContext } from "./add/draft.ts";
import type { CatalogContext } from "./context.ts";
import { type Inspection, inspectCatalog, inspectFolder, isFolder } from "./folder.ts";
import { type Inference, inferencesIn } from "./inferred-effects.ts";
import { createSource } from "./source.ts";

/** What `check` found. With an error among the problems it fails, and the same fields are in the error. */
export type Checked = {
  tools: number;
  namespaces: string[];
  problems: Problem[];
  /** The tools whose effect was inferred from their words, if there are any. */
  effects?: Inference[];
};

/** Reports what is wrong in a file or a folder, or else in the whole catalog, after the `others` that the caller found. */
export async function check(context: CatalogContext, path?: string, others: Problem[] = []): Promise<Result<Checked>> {
  const found = await (path === undefined
    ? inspectCatalog(context.index)
    : inspectPath(context, resolvePath(path, ".")));
  const { namespaces, effects } = found;
  const problems = [...others, ...found.problems];
  const data = {
    tools: namespaces.reduce((sum, { tools }) => sum + tools, 0),
    namespaces: namespaces.map(({ name }) => name),
    problems,
    ...(effects.length > 0 && { effects }),
  };
  const [first, ...rest] = problems.filter(({ severity }) => severity === "error");
  if (!first) return { ok: true, data };
  const message = formatProblem(first) + (rest.length > 0 ? ` (and ${rest.length} more)` : "");
  return failure("INVALID_FILE", message, "Fix each error, then check again.", data);
}

async function inspectPath(context: CatalogContext, path: string): Promise<Inspection> {
  const detected = await detect(createAddContext(context, {}), { kind: "path", location: path });
  if (isFolder(path) && !detected?.drafts.length) return inspectFolder(path, context.adapters, detected?.problems);
  const all = detected?.drafts.map(({ loaded }) => loaded) ?? [await createSource(context.adapters).load(path)];
  return {
    namespaces: all.flatMap(({ namespace: name, description = "", tools }) =>
      name ? { name, description, tools: tools.length, file: path } : [],
    ),
    problems: [...(detected?.problems ?? []), ...all.flatMap(({ problems }) => problems)],
    effects: inferencesIn(all.flatMap(({ tools }) => tools)),
  };
}
