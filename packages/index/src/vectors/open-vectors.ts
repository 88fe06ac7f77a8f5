import type { Among, Similarity } from "@toolrail/schema-core/catalog";
import { type Embedder, similarityTo, textToEmbed } from "@toolrail/search";
import type { ToolIndex } from "../open-index.ts";
import { openVectorStore } from "./store.ts";

const PAGE_SIZE = 1000;
const PROGRESS_STEP = 500;

/** Where vectors are kept, and the model that computes them. */
export type VectorOptions = { cacheFolder: string; model: Embedder; onProgress?(message: string): void };

/** The vectors of an index's tools. */
export type VectorIndex = {
  /** Embeds the tools that are new or changed, and deletes the vectors that no tool has any more. */
  update(): Promise<void>;
  /** Returns the `similarity` option for a search. It first embeds any tools that are new or changed. */
  similarity(query: string, among?: Among): Promise<Similarity>;
  close(): void;
};

/**
 * Opens the vectors of an index's tools. They are cached on disk, and held in memory until the index changes.
 *
 * @example
 * const vectors = openVectors(index, { cacheFolder, model });
 * await index.search(query, { limit: 5, similarity: await vectors.similarity(query) });
 */
export function openVectors(index: ToolIndex, { cacheFolder, model, onProgress }: VectorOptions): VectorIndex {
  const store = openVectorStore(cacheFolder);
  let loaded: { version: unknown; vectors: Map<string, Float32Array> } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function embedAll(texts: Map<string, string>): Promise<Map<string, Float32Array>> {
    const cached = await store.read(model, [...texts.values()]);
    const total = cached.filter((vector) => !vector).length;
    const vectors = new Map<string, Float32Array>();
    let done = 0;
    for (const [name, text] of texts) {
      let vector = cached[vectors.size];
      if (!vector) {
        if (done % PROGRESS_STEP === 0) onProgress?.(`Embedding tools for search: ${done} of ${total}`);
        vector = await model.embed(text);
        await store.write(model, text, vector);
        done++;
      }
      vectors.set(name, vector);
    }
    return vectors;
  }

  /** Runs one load at a time, so that concurrent searches embed a new tool only once. */
  function load(isPruning: boolean): Promise<Map<string, Float32Array>> {
    const result = queue.then(async () => {
      const version = await index.version();
      if (loaded && loaded.version === version && !isPruning) return loaded.vectors;
      const texts = await readTexts(index);
      loaded = { version, vectors: await embedAll(texts) };
      if (isPruning) await store.keepOnly(model, [...texts.values()]);
      return loaded.vectors;
    });
    queue = result.catch(() => undefined);
    return result;
  }

  return {
    update: async () => void (await load(true)),
    async similarity(query, among = {}) {
      const vectors = await load(false);
      return similarityTo(await model.embed(query), vectors, among);
    },
    close: store.close,
  };
}

/** Each tool's text, by its name. Tools are read a page at a time, because their schemas are large. */
async function readTexts(index: ToolIndex): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  let after: string | undefined;
  do {
    const page = await index.list({ after, limit: PAGE_SIZE });
    for (const tool of page) texts.set(tool.name, textToEmbed(tool));
    after = page[PAGE_SIZE - 1]?.name;
  } while (after);
  return texts;
}
