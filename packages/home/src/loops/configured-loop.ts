import { dirname } from "node:path";
import { readLoopFile } from "@toolrail/loop-runtime";
import { resolvePath } from "@toolrail/schema-core/files";

/** A loop that config.yaml names, as its file is now, and where it runs. Paths are relative to the home's `root`. */
export async function configuredLoop({ loop, directory }: { loop: string; directory?: string }, root: string) {
  const file = resolvePath(loop, root);
  return { loop: await readLoopFile(file), directory: directory ? resolvePath(directory, root) : dirname(file) };
}
