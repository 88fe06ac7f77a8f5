import { join } from "node:path";
import { resolvePath } from "@toolrail/schema-core/files";

/** Where things are in a home folder. None of them need exist. */
export type HomePaths = ReturnType<typeof homePaths>;

export function homePaths(folder: string) {
  const root = resolvePath(folder, ".");
  return {
    root,
    catalog: join(root, "catalog"),
    /** The copies of documents that `add` keeps. The folder is hidden, so it is not scanned for namespaces. */
    documents: join(root, "catalog", ".documents"),
    config: join(root, "config.yaml"),
    env: join(root, ".env"),
    cache: join(root, "cache"),
    data: join(root, "data"),
    loops: join(root, "data", "loops"),
    removed: join(root, "removed"),
  };
}
