import { dirname } from "node:path";
import { readLoopFile } from "@toolrail/loop-runtime";
import { resolvePath } from "@toolrail/schema-core/files";

/** Reads a loop that config.yaml names, and resolves its working directory. Paths are relative to the home's `root`. */
export async function readConfiguredLoop({ loop, directory }: { loop: string; directory?: string }, root: string) {
  const file = resolvePath(loop, root);
  return { loop: await readLoopFile(file), directory: directory ? resolvePath(directory, root) : dirname(file) };
}
