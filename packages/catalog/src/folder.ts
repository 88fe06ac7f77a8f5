import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openIndex } from "@toolrail/index";
import type { Adapter, Problem } from "@toolrail/schema-core";
import type { Catalog, Namespace } from "@toolrail/schema-core/catalog";
import { type Inference, listInferences } from "./inferred-effects.ts";
import { createSource } from "./source.ts";

/** The namespaces of a catalog, with what is wrong or only guessed in them. */
export type Inspection = { namespaces: Namespace[]; problems: Problem[]; effects: Inference[] };

export const isFolder = (path: string) => Boolean(statSync(path, { throwIfNoEntry: false })?.isDirectory());

export async function inspectCatalog(catalog: Catalog): Promise<Inspection> {
  return {
    namespaces: await catalog.namespaces(),
    problems: await catalog.problems(),
    effects: await listInferences(catalog),
  };
}

/** Reads a folder as the index would read a catalog. If it gives no namespace, the problems that an adapter `found` are shown too. */
export async function inspectFolder(
  folder: string,
  adapters: readonly Adapter[],
  found: Problem[] = [],
): Promise<Inspection> {
  const cacheFolder = mkdtempSync(join(tmpdir(), "toolrail-check-"));
  const index = openIndex({ cacheFolder, folders: () => [folder], source: createSource(adapters) });
  try {
    const own = await inspectCatalog(index);
    return own.namespaces.length > 0 ? own : { ...own, problems: [...found, ...own.problems] };
  } finally {
    index.close();
    rmSync(cacheFolder, { recursive: true });
  }
}
