import { existsSync, readdirSync, statfsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { HomePaths } from "../paths.ts";

const LOW_BYTES = 100 * 2 ** 20;
const MAX_NAMED = 3;

/** The size of each database in `data/`, with its log, and of the whole of `cache/`. */
export function measureFiles({ data, cache }: HomePaths): Record<string, number> {
  // Another process may delete a file after it has been listed.
  const sum = (folder: string, names: string[]) =>
    names.reduce((total, name) => total + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0), 0);
  const list = (folder: string, recursive: boolean) =>
    existsSync(folder) ? readdirSync(folder, { recursive, encoding: "utf8" }) : [];
  const databases = [...list(data, false), "loops/journal.db"].filter((name) => name.endsWith(".db"));
  return {
    ...Object.fromEntries(databases.map((name) => [name, sum(data, [name, `${name}-wal`])])),
    "cache/": sum(cache, list(cache, true)),
  };
}

/** The free space on the disk that holds `folder`, and whether writes may soon be refused for lack of it. */
export function measureFreeSpace(folder: string): { text: string; isLow: boolean } {
  const { bavail, bsize } = statfsSync(folder);
  return { text: formatBytes(bavail * bsize), isLow: bavail * bsize < LOW_BYTES };
}

/** The total of `sizes`, with the largest by name. */
export function describeSizes(sizes: Record<string, number>): string {
  const used = Object.entries(sizes).filter(([, bytes]) => bytes > 0);
  const total = formatBytes(used.reduce((sum, [, bytes]) => sum + bytes, 0));
  const largest = used.sort(([, a], [, b]) => b - a).slice(0, MAX_NAMED);
  if (largest.length === 0) return total;
  return `${total} (${largest.map(([name, bytes]) => `${name} ${formatBytes(bytes)}`).join(", ")})`;
}

function formatBytes(bytes: number): string {
  if (bytes < 2 ** 20) return `${Math.ceil(bytes / 2 ** 10)} KB`;
  return bytes < 2 ** 30 ? `${(bytes / 2 ** 20).toFixed(1)} MB` : `${(bytes / 2 ** 30).toFixed(1)} GB`;
}
