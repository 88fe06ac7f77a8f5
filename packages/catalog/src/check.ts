import { failure } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import { type Problem, readDocument } from "@toolrail/schema-core";
import type { Namespace } from "@toolrail/schema-core/catalog";
import { formatProblem, resolvePath } from "@toolrail/schema-core/files";
import { serversIn } from "./add/client-file.ts";
import type { CatalogContext } from "./context.ts";
import { type Inference, inferencesIn, listInferences } from "./inferred-effects.ts";
import { catalogSource } from "./source.ts";
import { isFolder, isModule, sourcesIn } from "./sources-in.ts";

/** What `check` found. With an error among the problems it fails, and the same fields are in the error. */
export type Checked = {
  tools: number;
  namespaces: string[];
  problems: Problem[];
  /** The tools whose effect was inferred from their words, if there are any. */
  effects?: Inference[];
};

type Inspection = { namespaces: Namespace[]; problems: Problem[]; effects?: Inference[] };

/** Reports what is wrong in a file or a folder, or else in the whole catalog, after the `others` that the caller found. */
export async function check(context: CatalogContext, path?: string, others: Problem[] = []): Promise<Result<Checked>> {
  const {
    namespaces,
    problems,
    effects = [],
  } = await (path === undefined ? inspectCatalog(context, others) : inspectPath(resolvePath(path, ".")));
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

async function inspectCatalog({ index }: CatalogContext, others: Problem[]): Promise<Inspection> {
  return {
    namespaces: await index.namespaces(),
    problems: [...others, ...(await index.problems())],
    effects: await listInferences(index),
  };
}

async function inspectPath(path: string): Promise<Inspection> {
  if (isFolder(path) || isModule(path)) {
    const { namespaces, problems, flowmcp, effects = [] } = await sourcesIn(path);
    for (const found of flowmcp) {
      const loaded = await found.load(path, found.service);
      namespaces.push({
        name: found.service.namespace,
        description: "",
        tools: loaded.tools.length,
        file: found.folder,
      });
      problems.push(...loaded.problems);
      effects.push(...inferencesIn(loaded.tools));
    }
    return { namespaces, problems, effects };
  }
  const { namespace: name, description = "", tools, problems } = await catalogSource.load(path);
  if (!name && serversIn((await readDocument(path).catch(() => undefined))?.value)) {
    const message = "is a client's list of MCP servers, which only toolrail add takes";
    return { namespaces: [], problems: [{ severity: "error", file: path, message }] };
  }
  const namespaces = name ? [{ name, description, tools: tools.length, file: path }] : [];
  return { namespaces, problems, effects: inferencesIn(tools) };
}
