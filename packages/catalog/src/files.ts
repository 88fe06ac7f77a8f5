import { existsSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import type { CatalogPaths } from "./context.ts";

export function schemaFilePath(paths: CatalogPaths, namespace: string): string {
  return join(paths.catalog, `${namespace}.yaml`);
}

export function copyPath(paths: CatalogPaths, namespace: string): string {
  return join(paths.documents, `${namespace}.json`);
}

export function isInCatalog(paths: CatalogPaths, file: string): boolean {
  return existsSync(paths.catalog) && (realpathSync(dirname(file)) + sep).startsWith(realpathSync(paths.catalog) + sep);
}

/** The canonical path of a file, with links resolved. */
export function realPath(file: string): string {
  return existsSync(file) ? realpathSync.native(file) : file;
}

/** Where the versions of its tools that a person has accepted are kept, beside a stored copy. */
export function acceptedFilePath(copy: string): string {
  return `${copy.replace(/\.json$/, "")}.accepted.json`;
}
