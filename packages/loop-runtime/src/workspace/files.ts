import { createHash } from "node:crypto";
import {
  type BigIntStats,
  closeSync,
  cpSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/** A short hash. */
export const digest = (content: string | Buffer) => createHash("sha256").update(content).digest("hex").slice(0, 32);

/** Returns the `lstat` of `path`, or undefined if there is nothing there. */
export function tryLstat(path: string): BigIntStats | undefined {
  try {
    return lstatSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Creates a function that hashes a file's type and content. A file is read again only if its metadata has changed. */
export function fingerprinter(): (path: string) => string | undefined {
  const known = new Map<string, { stamp: string; hash: string }>();
  return (path) => {
    const stats = tryLstat(path);
    if (stats?.isSymbolicLink()) return `link ${readlinkSync(path)}`;
    if (!stats?.isFile()) return undefined;
    // Unlike the modification time, the change time cannot be set back.
    const stamp = `${stats.ino} ${stats.size} ${stats.ctimeNs} ${stats.mtimeNs}`;
    const before = known.get(path);
    if (before?.stamp === stamp) return before.hash;
    const hash = `${stats.mode & 0o100n ? "program" : "file"} ${hashFile(path)}`;
    known.set(path, { stamp, hash });
    return hash;
  };
}

const block = Buffer.allocUnsafe(2 ** 16);

function hashFile(path: string): string {
  const hash = createHash("sha256");
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    for (let size = readSync(file, block); size > 0; size = readSync(file, block)) hash.update(block.subarray(0, size));
    return hash.digest("hex");
  } catch {
    return "unreadable";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Deletes a file or folder, if it is there. */
export const remove = (path: string) => rmSync(path, { recursive: true, force: true });

/** Copies a file, link or folder as it is. */
export function copy(from: string, to: string): void {
  cpSync(from, to, { recursive: true, verbatimSymlinks: true });
}

/** Moves something out of the way without losing it. Pipes and sockets hold nothing to keep. */
export function setAside(path: string, to: string): void {
  const isStored = (source: string) => !tryLstat(source)?.isFIFO() && !tryLstat(source)?.isSocket();
  if (!tryLstat(path)) return;
  remove(to);
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(path, to);
  } catch {
    cpSync(path, to, { recursive: true, verbatimSymlinks: true, filter: isStored });
    remove(path);
  }
}

/** Writes a new file in place of whatever is there, never through a link. */
export function replaceFile(path: string, content: string): void {
  remove(path);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, content);
}

/** The text of a regular file of under 16 MB, if there is one at `path`. */
export function readText(path: string): string | undefined {
  const stats = tryLstat(path);
  return stats?.isFile() && stats.size < 2 ** 24 ? readFileSync(path, "utf8") : undefined;
}

/** The JSON in a file, if it is there. */
export function readRecord<Value>(path: string): Value | undefined {
  return tryLstat(path) && JSON.parse(readFileSync(path, "utf8"));
}

/** The folders above a relative path, outermost first, each ending in `/`. */
export const foldersAbove = (path: string) =>
  [...path.matchAll(/\/(?!$)/g)].map(({ index }) => path.slice(0, index + 1));

export const isWithin = (entries: Set<string>, path: string) =>
  entries.has(path) || foldersAbove(path).some((folder) => entries.has(folder));

/** Whether a folder above `path` is a link, which could lead out of `root`. */
export const isBehindLink = (root: string, path: string) =>
  foldersAbove(path).some((folder) => tryLstat(join(root, folder.slice(0, -1)))?.isSymbolicLink());
