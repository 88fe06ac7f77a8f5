import { join, relative, sep } from "node:path";
import { toFailure } from "@toolrail/error-shape";
import type { Library } from "@toolrail/schema-core/catalog";
import { readText } from "@toolrail/schema-core/files";
import { cacheFile } from "../cache-file.ts";
import type { IndexOptions } from "../open-index.ts";
import { scanFolders } from "../scan.ts";
import { readStamped, stampOf } from "../stamp.ts";
import { chunkMarkdown } from "./chunk.ts";
import { FILE, type Passages, preparePassages, TABLES } from "./passages.ts";

/** The Markdown files in a catalog's folders. */
export type DocumentIndex = Omit<Library, "prompts"> & { close(): void };

/** Opens an index of passages that keeps itself in step with the files. Only a search touches the database. */
export function openDocuments({ cacheFolder, folders }: Pick<IndexOptions, "cacheFolder" | "folders">): DocumentIndex {
  const cache = cacheFile(join(cacheFolder, FILE), TABLES, preparePassages);

  /** Paths by name. A name that an earlier folder has too starts with its own folder's number. */
  async function named(): Promise<Map<string, string>> {
    const roots = await folders();
    const paths = new Map<string, string>();
    for (const { file, folder } of scanFolders(roots, /\.(md|markdown)$/i).found) {
      const name = relative(folder, file).replaceAll(sep, "/");
      paths.set(paths.has(name) ? `${roots.indexOf(folder) + 1}/${name}` : name, file);
    }
    return paths;
  }

  async function search(passages: Passages, query: string, limit: number) {
    const names = new Map([...(await named())].map(([name, file]) => [file, name]));
    const stamps = passages.stamps();
    for (const file of stamps.keys()) if (!names.has(file)) passages.remove(file);
    for (const [file, name] of names) {
      if (stamps.get(file) === stampOf([file])) continue;
      const { result, stamp } = await readStamped(file, [], async () => readChunks(file));
      passages.store({ name, file, stamp, ...result });
    }
    const found = passages
      .search(query, limit)
      .map((passage) => ({ ...passage, file: names.get(passage.file) ?? passage.file }));
    return { passages: found, errors: passages.errors() };
  }

  return {
    documents: async () => [...(await named()).keys()].sort(),
    async read(name) {
      const file = (await named()).get(name);
      return file && readText(file);
    },
    search: (query, limit) => cache.use((passages) => search(passages, query, limit)),
    close: cache.close,
  };
}

function readChunks(file: string) {
  try {
    return { files: [], chunks: chunkMarkdown(readText(file)) };
  } catch (error) {
    return { files: [], chunks: [], error: toFailure(error).error.message };
  }
}
