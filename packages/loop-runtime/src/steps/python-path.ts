// An editable install makes Python import one checkout from everywhere. Putting the same folders of the workspace
// first on PYTHONPATH makes it import the files that are being checked.
import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { writeWhole } from "@toolrail/schema-core/files";
import type { Run } from "../rules/loop.ts";
import { pythonPathFile, type StepContext } from "./context.ts";
import { shell } from "./shell.ts";

/** Prints the import path, and the folders that setuptools' editable finders map packages to. */
const PROBE = `import os, sys
paths = list(sys.path)
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__"):
        paths += map(os.path.dirname, getattr(module, "MAPPING", {}).values())
for path in filter(None, paths):
    print(os.path.realpath(path))`;

/** Records which folders of the project the active Python imports from. */
export async function recordPythonPath(context: StepContext, run: Run, signal: AbortSignal): Promise<void> {
  const { workspace, folder } = context;
  if (!run.origin || !(await workspace.list()).some((path) => path.endsWith(".py"))) return;
  const options = { ms: 60_000, signal, cwd: folder, env: context.env, input: PROBE };
  const { unmasked } = await shell(context, "$(command -v python || echo python3) -", options);
  const checkout = resolve(run.directory, relative(`/${run.origin.prefix}`, "/"));
  const folders = unmasked
    .split("\n")
    .filter((path) => path.startsWith("/") && !path.includes("/site-packages"))
    .flatMap((path) => [workspace.root, checkout].map((root) => relative(root, path)))
    .filter((path) => !path.startsWith("..") && existsSync(join(workspace.root, path)));
  if (folders.length > 0) writeWhole(pythonPathFile(folder), JSON.stringify([...new Set(folders)]));
}
