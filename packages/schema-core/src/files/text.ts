import { readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { invalidFile } from "./problems.ts";

/** The largest file or fetched document that is read. The largest public OpenAPI document is under half of it. */
export const MAX_DOCUMENT_BYTES = 128 * 2 ** 20;

/** A file's text. Throws `INVALID_FILE`, naming the cause. */
export function readText(file: string): string {
  return decodeText(readBytes(file), file);
}

/** UTF-8 bytes as text, without any byte order mark. Throws `INVALID_FILE` for another encoding. */
export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw invalidFile({ file, message: "is not UTF-8 text; save it as UTF-8" });
  }
}

/** `text` with each lone CR as a line feed. YAML counts it as a line's end, and our own counting of lines does not. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, "\n");
}

function readBytes(file: string): Buffer {
  let message: string;
  try {
    const stats = statSync(file);
    if (stats.isFile() && stats.size <= MAX_DOCUMENT_BYTES) return readFileSync(file);
    message = stats.isFile() ? `is larger than ${MAX_DOCUMENT_BYTES / 2 ** 20} MB` : "is not a regular file";
  } catch (error) {
    const { errno = 0, message: fallback } = error as NodeJS.ErrnoException;
    message = `cannot be read: ${getSystemErrorMap().get(errno)?.[1] ?? fallback}`;
  }
  throw invalidFile({ file, message });
}
