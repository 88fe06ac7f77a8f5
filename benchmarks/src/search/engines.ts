import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { openIndex } from "@toolrail/index";
import { openVectors, type VectorOptions } from "@toolrail/index/vectors";
import type { Tool } from "@toolrail/schema-core";

export const LIMIT = 5;

/** Gives the names of the first five hits, and whether it warns that they are weak. */
export type Engine = { search(query: string): Promise<{ hits: string[]; isWeak?: boolean }>; close(): void };

/** The real index, over a folder with one file for each namespace. */
export function toolrail(tools: Tool[], model?: VectorOptions["model"]): Engine {
  const root = mkdtempSync(join(tmpdir(), "toolrail-search-"));
  const catalog = join(root, "catalog");
  mkdirSync(catalog);
  for (const { namespace } of tools) writeFileSync(join(catalog, `${namespace}.json`), "");
  const load = async (file: string) => {
    const namespace = basename(file, ".json");
    return { namespace, tools: tools.filter((tool) => tool.namespace === namespace), problems: [], files: [] };
  };
  const index = openIndex({ cacheFolder: join(root, "cache"), folders: () => [catalog], source: { load } });
  const vectors = model && openVectors(index, { cacheFolder: join(root, "cache"), model });
  return {
    async search(query) {
      const matches = await index.search(query, { limit: LIMIT, similarity: await vectors?.similarity(query) });
      return { hits: matches.map(({ tool }) => tool.name), isWeak: !matches[0] || "missed" in matches[0] };
    },
    close() {
      vectors?.close();
      index.close();
      rmSync(root, { recursive: true });
    },
  };
}
