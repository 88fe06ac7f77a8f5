import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type FlowMcpNamespace, inspectFlowMcp } from "@toolrail/flowmcp-adapter";
import { openIndex } from "@toolrail/index";
import type { Problem } from "@toolrail/schema-core";
import type { Namespace } from "@toolrail/schema-core/catalog";
import { type Inference, listInferences } from "./inferred-effects.ts";
import { catalogSource } from "./source.ts";

/** The namespaces of a path's FlowMCP schemas, or else of its JSON and YAML files, and what is wrong or left out. */
export type Sources = {
  namespaces: Namespace[];
  flowmcp: FlowMcpNamespace[];
  problems: Problem[];
  effects?: Inference[];
};

export const isFolder = (path: string) => Boolean(statSync(path, { throwIfNoEntry: false })?.isDirectory());

/** Whether a path names one FlowMCP schema. */
export const isModule = (path: string) => /\.mjs$/i.test(path) && !isFolder(path);

/** What a folder, or one FlowMCP schema, holds. */
export async function sourcesIn(path: string): Promise<Sources> {
  const found = await inspectFlowMcp(path);
  // A schema file chooses variables and programs, so one among FlowMCP schemas would be a way out of their sandbox.
  if (found.namespaces.length > 0) return { namespaces: [], flowmcp: found.namespaces, problems: found.problems };

  const own = isModule(path) ? { namespaces: [], problems: [] } : await asCatalog(path);
  const moduleProblems = own.namespaces.length > 0 ? [] : found.problems.filter(({ file }) => isModule(file));
  return { ...own, flowmcp: [], problems: [...moduleProblems, ...own.problems] };
}

/** What a folder would give as a catalog, by the index's own rules. */
async function asCatalog(folder: string): Promise<Omit<Sources, "flowmcp">> {
  const cacheFolder = mkdtempSync(join(tmpdir(), "toolrail-check-"));
  const index = openIndex({ cacheFolder, folders: () => [folder], source: catalogSource });
  try {
    return {
      namespaces: await index.namespaces(),
      problems: await index.problems(),
      effects: await listInferences(index),
    };
  } finally {
    index.close();
    rmSync(cacheFolder, { recursive: true });
  }
}
