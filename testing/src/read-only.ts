import { chmodSync, chownSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const NOBODY = 65_534;

/**
 * Runs `use` while nothing in `folder` can be written. Root may write anywhere, so for that time it acts as another
 * user, who may be unable to read the checkout: load the code that `use` needs beforehand.
 */
export async function whileReadOnly<Value>(folder: string, use: () => Promise<Value>): Promise<Value> {
  const isRoot = process.geteuid?.() === 0;
  const paths = [
    folder,
    ...readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  ];
  const modes = new Map(paths.map((path) => [path, statSync(path).mode]));
  for (const [path, mode] of modes) {
    if (isRoot) chownSync(path, NOBODY, NOBODY);
    chmodSync(path, mode & ~0o222);
  }
  if (isRoot) process.seteuid?.(NOBODY);
  try {
    return await use();
  } finally {
    if (isRoot) process.seteuid?.(0);
    for (const [path, mode] of modes) chmodSync(path, mode);
  }
}
