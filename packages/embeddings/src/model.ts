import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { ToolrailError } from "@toolrail/error-shape";
import type { Embedder } from "@toolrail/search";
import type * as Onnx from "onnxruntime-common";
import { TOKENIZER, TOKENIZER_CONFIG, WEIGHTS } from "./files.ts";

/** Time grows with a text's length, and a tool's opening words say most about it. */
const MAX_TOKENS = 64;

/**
 * Loads the sentence-embedding model in `folder`. It runs on one thread. Throws `NOT_INSTALLED` if a file is missing or
 * damaged.
 *
 * @example
 * const model = await loadModel("model");
 * const vector = await model.embed("cancel an order");
 */
export async function loadModel(folder: string): Promise<Embedder> {
  // The version is pinned, because later ones download GPU libraries from another host as they are installed.
  const { InferenceSession, Tensor }: typeof Onnx = createRequire(import.meta.url)("onnxruntime-node");
  const { id, tokenizer, session } = await readModel(folder, (bytes) =>
    InferenceSession.create(bytes, { intraOpNumThreads: 1, logSeverityLevel: 4 }),
  );
  const toTensor = (values: number[]) => new Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);

  return {
    id,
    async embed(text) {
      const all: number[] = tokenizer.encode(text).ids;
      // The last token marks the end of the text.
      const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
      const { last_hidden_state: tokens } = await session.run({
        input_ids: toTensor(ids),
        attention_mask: toTensor(ids.map(() => 1)),
        ...(session.inputNames.includes("token_type_ids") && { token_type_ids: toTensor(ids.map(() => 0)) }),
      });
      if (tokens) return meanPool(tokens.data as Float32Array, ids.length);
      throw new ToolrailError("NOT_INSTALLED", `The model in ${folder} gives no embeddings`, "Choose another model.");
    },
  };
}

async function readModel<Session>(folder: string, openSession: (weights: Buffer) => Promise<Session>) {
  const readText = (file: string) => readFile(join(folder, file), "utf8");
  try {
    const file = WEIGHTS.map((name) => join(folder, name)).find(existsSync);
    if (!file) throw new Error(`it has no ${WEIGHTS.join(" or ")}`);
    const weights = await readFile(file);
    const [rules, config] = [await readText(TOKENIZER), await readText(TOKENIZER_CONFIG)];
    const tokenizer = new Tokenizer(JSON.parse(rules), JSON.parse(config));
    const id = createHash("sha256").update(weights).update(rules).update(config).digest("hex");
    return { id, tokenizer, session: await openSession(weights) };
  } catch (error) {
    const message = `The model in ${folder} could not be loaded: ${(error as Error).message}`;
    throw new ToolrailError("NOT_INSTALLED", message, "Replace its files, or delete them if they were downloaded.");
  }
}

/** The mean of the tokens' vectors, scaled to a length of 1. */
function meanPool(values: Float32Array, tokens: number): Float32Array {
  const sum = new Float32Array(values.length / tokens);
  for (let at = 0; at < values.length; at++) sum[at % sum.length] = (sum[at % sum.length] ?? 0) + (values[at] ?? 0);
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}
