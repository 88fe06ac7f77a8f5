import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import writeFileAtomic from "write-file-atomic";
import type { HomePaths } from "../paths.ts";

/** Writes a file whole or not at all, private to the user. */
export function writePrivate(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(file, text, { mode: 0o600 });
}

export function schemaFileOf(paths: HomePaths, namespace: string): string {
  return join(paths.catalog, `${namespace}.yaml`);
}

export function documentOf(paths: HomePaths, namespace: string): string {
  return join(paths.documents, `${namespace}.json`);
}

/** Takes files out of the catalog without losing them: a person may have written or edited them. */
export function setAside(paths: HomePaths, namespace: string, files: string[]): string {
  const outsider = files.find((file) => !isInCatalog(paths, file));
  if (outsider) {
    const left = outsider === files[0] ? "" : `, and its tools would stay, without the settings in ${files[0]}`;
    throw new ToolrailError(
      "NOT_IN_HOME",
      `${outsider} is outside the home's own catalog folder, so Toolrail does not move it${left}`,
      "Delete it yourself, or take its folder out of catalog_folders in config.yaml.",
    );
  }
  mkdirSync(paths.removed, { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(paths.removed, `${namespace}-`));
  for (const file of files) {
    const target = join(folder, relative(paths.catalog, file));
    mkdirSync(dirname(target), { recursive: true });
    renameSync(file, target);
  }
  return folder;
}

export function isInCatalog(paths: HomePaths, file: string): boolean {
  return existsSync(paths.catalog) && (realpathSync(dirname(file)) + sep).startsWith(realpathSync(paths.catalog) + sep);
}

/** One spelling for all the paths that lead to a file. */
export function realPathOf(file: string): string {
  return existsSync(file) ? realpathSync.native(file) : file;
}
