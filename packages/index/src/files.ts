import type { Database } from "@toolrail/sqlite";
import { scanFolders } from "./scan.ts";

/** A file in the catalog's folders, and the files that it depends on. */
export type CatalogFile = {
  file: string;
  /** Left out if it is broken, or only serves another file. */
  namespace?: string;
  /** The document that it takes its tools from, or did before it broke. */
  wraps?: string;
  /** Every other file that it needs. */
  needs: string[];
};

type Row = { file: string; namespace: string | null; wraps: string | null; files: string };

export function catalogFiles(database: Database, folders: readonly string[]): CatalogFile[] {
  const rows = database.prepare<[], Row>("SELECT file, namespace, wraps, files FROM sources").all();
  const byFile = new Map(rows.map((row) => [row.file, row]));
  return scanFolders(folders).found.map(({ file }) => {
    const { namespace, wraps, files = "[]" } = byFile.get(file) ?? {};
    const needs = [...new Set<string>([...(wraps ? [wraps] : []), ...JSON.parse(files)])];
    return {
      file,
      ...(namespace && { namespace }),
      ...(wraps && { wraps }),
      needs: needs.filter((other) => other !== file),
    };
  });
}
