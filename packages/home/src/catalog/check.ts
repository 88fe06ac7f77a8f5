import { failure } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import { type Problem, readDocument } from "@toolrail/schema-core";
import type { Catalog, Namespace } from "@toolrail/schema-core/catalog";
import { formatProblem, resolvePath } from "@toolrail/schema-core/files";
import { idlePatterns } from "../idle-patterns.ts";
import type { Parts } from "../parts.ts";
import { absentFolders, configWarnings } from "../settings/config.ts";
import { serversIn } from "./add/client-file.ts";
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

export async function check(parts: Parts, path: string | undefined): Promise<Result<Checked>> {
  const {
    namespaces,
    problems,
    effects = [],
  } = await (path === undefined ? inspectHome(parts) : inspectPath(resolvePath(path, ".")));
  const data = {
    tools: namespaces.reduce((sum, { tools }) => sum + tools, 0),
    namespaces: namespaces.map(({ name }) => name),
    problems,
    ...(effects.length > 0 && { effects }),
  };
  const [first, ...others] = problems.filter(({ severity }) => severity === "error");
  if (!first) return { ok: true, data };
  const message = formatProblem(first) + (others.length > 0 ? ` (and ${others.length} more)` : "");
  return failure("INVALID_FILE", message, "Fix each error, then check again.", data);
}

async function inspect(catalog: Catalog): Promise<Inspection> {
  return { namespaces: await catalog.namespaces(), problems: await catalog.problems() };
}

async function inspectHome(parts: Parts): Promise<Inspection> {
  const { index, config, paths } = parts;
  const { namespaces, problems } = await inspect(index);
  const idle = (await idlePatterns(parts)).map(
    (message): Problem => ({ severity: "warning", file: paths.config, message }),
  );
  return {
    namespaces,
    problems: [...absentFolders(await config()), ...(await configWarnings(paths)), ...idle, ...problems],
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
