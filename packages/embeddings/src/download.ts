import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { TOKENIZER, TOKENIZER_CONFIG, WEIGHTS } from "./files.ts";

/** The options of `downloadModel`. */
export type DownloadOptions = {
  /** The address of the hub or of a mirror. Hugging Face by default. */
  endpoint?: string;
  fetch?: typeof fetch;
  /** Called before each request. */
  onProgress?(message: string): void;
};

/**
 * Downloads the files of a Hugging Face model that `folder` lacks. Throws `NOT_INSTALLED`.
 *
 * @example
 * await downloadModel("Xenova/all-MiniLM-L6-v2", "model");
 */
export async function downloadModel(name: string, folder: string, options: DownloadOptions = {}): Promise<void> {
  const { endpoint = "https://huggingface.co", fetch: send = fetch, onProgress } = options;

  async function downloadFirst([file = "", ...alternatives]: string[]): Promise<void> {
    onProgress?.(`Downloading ${file} of ${name}`);
    const response = await send(`${endpoint.replace(/\/$/, "")}/${name}/resolve/main/${file}`);
    if (response.ok && response.body) return saveWhole(join(folder, file), response.body);
    await response.body?.cancel();
    if (response.status === 404 && alternatives.length > 0) return downloadFirst(alternatives);
    throw new Error(`the hub answered ${response.status} for ${file}`);
  }

  try {
    for (const files of [[TOKENIZER], [TOKENIZER_CONFIG], WEIGHTS]) {
      if (!files.some((file) => existsSync(join(folder, file)))) await downloadFirst(files);
    }
  } catch (error) {
    const { message, cause } = error as Error;
    throw new ToolrailError(
      "NOT_INSTALLED",
      `${name} could not be downloaded: ${cause instanceof Error ? cause.message : message}`,
      "Check the network, and that it is a public model with ONNX weights.",
    );
  }
}

/** A download that is cut short leaves no file, so the next one starts again. */
async function saveWhole(file: string, body: AsyncIterable<Uint8Array>): Promise<void> {
  const partial = `${file}.${randomUUID()}.partial`;
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeFile(partial, body);
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}
