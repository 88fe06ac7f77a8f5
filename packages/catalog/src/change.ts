import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { markSettled } from "@toolrail/index";
import { writeWhole } from "@toolrail/schema-core/files";
import type { CatalogPaths } from "./context.ts";
import { isInCatalog } from "./files.ts";

type Steps = {
  /** Takes files out of the catalog without losing them, since a person may have edited them. Gives their new folder. */
  setAside(namespace: string, files: string[]): string;
  /** Writes a file that is not there, and gives its name. */
  create(file: string, text: string): string;
};

/** Changes the catalog's files, and puts all of them back if `change` throws. Rolling back needs no free disk space. */
export async function allOrNothing<Value>(
  paths: CatalogPaths,
  change: (steps: Steps) => Promise<Value>,
): Promise<Value> {
  const undo: (() => void)[] = [];
  const steps: Steps = {
    setAside(namespace, files) {
      requireOwn(paths, files);
      mkdirSync(paths.removed, { recursive: true, mode: 0o700 });
      const folder = mkdtempSync(join(paths.removed, `${namespace}-`));
      undo.push(() => rmSync(folder, { recursive: true }));
      for (const file of files) {
        const target = join(folder, relative(paths.catalog, file));
        mkdirSync(dirname(target), { recursive: true });
        renameSync(file, target);
        undo.push(() => renameSync(target, file));
      }
      return folder;
    },
    create(file, text) {
      if (existsSync(file)) {
        throw new ToolrailError("ALREADY_EXISTS", `${file} is in the way, and in use`, "Choose another --namespace.");
      }
      writeWhole(file, text);
      markSettled(file, text, paths.cache);
      undo.push(() => rmSync(file));
      return file;
    },
  };
  try {
    return await change(steps);
  } catch (error) {
    // A step that fails ends the rollback, so a folder is deleted only once its files are back.
    for (const step of undo.reverse()) step();
    throw error;
  }
}

function requireOwn(paths: CatalogPaths, files: string[]): void {
  const outsider = files.find((file) => !isInCatalog(paths, file));
  if (!outsider) return;
  const left = outsider === files[0] ? "" : `, and its tools would stay, without the settings in ${files[0]}`;
  throw new ToolrailError(
    "NOT_IN_HOME",
    `${outsider} is outside the home's own catalog folder, so Toolrail does not move it${left}`,
    "Delete it yourself, or take its folder out of catalog_folders in config.yaml.",
  );
}
