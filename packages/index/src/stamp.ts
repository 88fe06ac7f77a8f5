import { type Stats, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

// File timestamps have a limited resolution, so two edits within one tick look the same.
const TICK_MILLISECONDS = 20;

export function tryStat(file: string): Stats | undefined {
  try {
    // Creating an error for each missing file would cost more than the stat call.
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Changes whenever one of `files` does. It uses the change time too, which no copy or restore can set back. */
export function stampOf(files: readonly string[]): string {
  return files
    .map((file) => {
      const stats = tryStat(file);
      return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "absent";
    })
    .join();
}

/** Like `stampOf`, but as bytes, which is much faster for thousands of files. */
export function packedStampOf(files: readonly string[]): Buffer {
  const numbers = new Float64Array(files.length * 4);
  files.forEach((file, index) => {
    const stats = tryStat(file);
    if (stats) numbers.set([stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs], index * 4);
  });
  return Buffer.from(numbers.buffer);
}

/** Runs `read`, and stamps the files that it used. The stamp matches nothing if one changed in the meantime. */
export async function readStamped<Result extends { files: string[] }>(
  file: string,
  lastUsed: string[],
  read: () => Promise<Result>,
) {
  const changedSince = (time: number, path: string) => {
    const changed = tryStat(path)?.ctimeMs ?? 0;
    return changed > time - TICK_MILLISECONDS && changed <= Date.now() + TICK_MILLISECONDS;
  };
  if ([file, ...lastUsed].some((path) => changedSince(Date.now(), path))) await sleep(TICK_MILLISECONDS + 2);
  const started = Date.now();
  const result = await read();
  const files = [file, ...result.files];
  const stamp = stampOf(files);
  return { result, stamp: files.some((path) => changedSince(started, path)) ? "" : stamp };
}
