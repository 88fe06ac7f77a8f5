import { existsSync } from "node:fs";
import { join } from "node:path";
import { ToolrailError, toFailure } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import type { ToolIndex } from "@toolrail/index";
import type { VectorIndex, VectorOptions } from "@toolrail/index/vectors";
import { resolvePath } from "@toolrail/schema-core/files";
import { type Lazy, lazy } from "./lazy.ts";
import { importOptional } from "./optional-package.ts";
import type { Parts } from "./parts.ts";

const PACKAGE = "@toolrail/embeddings";
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

type Embeddings = {
  loadModel(folder: string): Promise<VectorOptions["model"]>;
  downloadModel(name: string, folder: string, options: object): Promise<void>;
};

/** Search with the model that `search.model` names, if any. If the model fails, search goes by words and warns. */
export function searchWithModel({ paths, config, index, credentials, variables, progress }: Parts) {
  let current: { model: string; vectors: Lazy<VectorIndex> } | undefined;
  const loadPackage = () => importOptional<Embeddings>(PACKAGE, paths, "config.yaml sets search.model");

  function locate(model: string): { folder: string; isFromHub: boolean } {
    const own = resolvePath(model, paths.root);
    const isFromHub = HUB_NAME.test(model) && !existsSync(own);
    return { folder: isFromHub ? join(paths.cache, "models", model) : own, isFromHub };
  }

  async function open(model: string): Promise<VectorIndex> {
    const [{ loadModel }, { openVectors }] = [await loadPackage(), await import("@toolrail/index/vectors")];
    const { folder, isFromHub } = locate(model);
    if (isFromHub && !existsSync(join(folder, "onnx"))) {
      throw new ToolrailError("NOT_INSTALLED", `${model} has not been downloaded`, "Run toolrail refresh.");
    }
    return openVectors(index, { cacheFolder: paths.cache, model: await loadModel(folder), onProgress: progress });
  }

  function vectorsFor(model: string): Promise<VectorIndex> {
    if (current?.model !== model) {
      void current?.vectors.close();
      current = { model, vectors: lazy(() => open(model)) };
    }
    return current.vectors.get();
  }

  async function download(model: string, folder: string): Promise<void> {
    const { downloadModel } = await loadPackage();
    const { fetch, close } = (await import("@toolrail/http-adapter")).proxiedFetch(variables);
    const endpoint = credentials("HF_ENDPOINT") || undefined;
    await downloadModel(model, folder, { fetch, endpoint, onProgress: progress }).finally(close);
  }

  const search: ToolIndex["search"] = async (query, options) => {
    const { model } = (await config()).search;
    if (!model) return index.search(query, options);
    const similarity = await vectorsFor(model)
      .then((vectors) => vectors.similarity(query, options))
      .catch((error) => void options.onWarning?.(toWarning(error)));
    return index.search(query, { ...options, similarity });
  };

  /** Follows a change to the catalog: downloads the model and embeds new tools. A search itself never downloads. */
  async function afterChange<Data>(result: Result<Data>): Promise<Result<Data>> {
    if (!result.ok) return result;
    try {
      const { model } = (await config()).search;
      if (!model) return result;
      const { folder, isFromHub } = locate(model);
      if (isFromHub) await download(model, folder);
      await (await vectorsFor(model)).update();
      return result;
    } catch (error) {
      return { ...result, warnings: [...(result.warnings ?? []), toWarning(error)] };
    }
  }

  return { search, afterChange, close: async () => current?.vectors.close() };
}

function toWarning(error: unknown): string {
  const { message, next_step } = toFailure(error).error;
  return `Search goes by words alone. ${message}. ${next_step}`;
}
