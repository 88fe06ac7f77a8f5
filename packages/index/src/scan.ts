import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type { Problem } from "@toolrail/schema-core";
import { toProblem } from "@toolrail/schema-core/files";

/** A catalog file, and the catalog folder that it was found under. */
export type Found = { file: string; folder: string };

/**
 * Lists the files under `folders`, by default JSON and YAML. It skips hidden names and `node_modules`, and visits a
 * linked folder once.
 */
export function scanFolders(
  folders: readonly string[],
  names = /\.(ya?ml|json)$/i,
): {
  found: Found[];
  directories: string[];
  problems: Problem[];
} {
  const found: Found[] = [];
  const problems: Problem[] = [];
  const visited = new Set<string>();

  const walk = (directory: string, folder: string) => {
    try {
      const real = realpathSync.native(directory);
      if (visited.has(real)) return;
      visited.add(real);
      const prefix = join(directory, sep);
      for (const entry of readdirSync(directory, { withFileTypes: true })) {
        if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
        const path = prefix + entry.name;
        if (entry.isDirectory() || (entry.isSymbolicLink() && isDirectory(path))) walk(path, folder);
        else if (names.test(entry.name)) found.push({ file: path, folder });
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") problems.push(toProblem(error, directory));
    }
  };
  for (const folder of folders) walk(folder, folder);
  return { found, directories: [...visited], problems };
}

function isDirectory(link: string): boolean {
  try {
    return statSync(link).isDirectory();
  } catch {
    return false;
  }
}
