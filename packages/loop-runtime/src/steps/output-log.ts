// The lines that a run's agents print, in one file that other processes read as it grows.
import { appendFileSync, createReadStream } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ToolrailError } from "@toolrail/error-shape";
import { tryLstat } from "../workspace/files.ts";

const TAIL_BYTES = 8000;
const MAX_READ_BYTES = 2 ** 18;

/** Whole lines of a run's output. To read on, pass `offset` to the next read. */
export type Output = { text: string; offset: number };

const fileOf = (folder: string) => join(folder, "output.log");

/** Adds text to a log. With no room for it, the agent's work must still go on and be charged. */
export function appendToLog(file: string, text: string): void {
  try {
    appendFileSync(file, text, { mode: 0o600 });
  } catch {}
}

export const appendOutput = (folder: string, line: string) => appendToLog(fileOf(folder), `${line}\n`);

export async function readOutput(folder: string, offset?: number): Promise<Output> {
  if (offset !== undefined && !(Number.isSafeInteger(offset) && offset >= 0)) {
    throw new ToolrailError("INVALID_ARGUMENT", "The offset must be a whole number", "Pass 0, or what a read gave.");
  }
  const size = Number(tryLstat(fileOf(folder))?.size ?? 0);
  const start = offset ?? Math.max(0, size - TAIL_BYTES);
  if (start >= size) return { text: "", offset: start };
  const bytes = await buffer(createReadStream(fileOf(folder), { start, end: start + MAX_READ_BYTES - 1 }));
  const from = offset === undefined && start > 0 ? bytes.indexOf("\n") + 1 : 0;
  const to = bytes.lastIndexOf("\n") + 1;
  return { text: bytes.toString("utf8", from, to), offset: start + to };
}
