import { realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { resolvePath } from "@toolrail/schema-core/files";
import type { RequestContext } from "../pipeline/types.ts";

/** Returns the real path of a file that the caller may reach, which need not exist. `path` names the argument. */
export async function resolveFile(context: RequestContext, written: unknown, path: string): Promise<string> {
  if (typeof written !== "string" || written === "" || written.includes("\0"))
    throw fileError(path, "must be the path of a file");
  if (context.allowAnyFile) return followLinks(resolvePath(written, "."));
  const { folders = [], excluded = [] } = context.settings.files ?? {};
  const [first] = folders;
  if (first === undefined) {
    const nextStep = "Ask a person to list a folder under files.folders in config.yaml.";
    throw fileError(path, "names a file, but no folder is open to this caller", nextStep);
  }
  const file = await followLinks(resolvePath(written, first));
  const isInAny = async (list: readonly string[]) =>
    (await Promise.all(list.map(followLinks))).some((folder) => isInside(file, folder));
  if ((await isInAny(folders)) && !(await isInAny(excluded))) return file;
  const nextStep = `Use a path in ${folders.join(" or ")}, outside Toolrail's own folders.`;
  throw fileError(path, "is outside the folders that are open to this caller", nextStep);
}

export function fileError(path: string, problem: string, nextStep = "Correct the path, then call again.") {
  return new ToolrailError("INVALID_ARGUMENT", `${path} ${problem}`, nextStep, { path });
}

/** Resolves the links in as much of a path as exists. */
async function followLinks(path: string): Promise<string> {
  const parent = dirname(path);
  return realpath(path).catch(async () => (parent === path ? path : join(await followLinks(parent), basename(path))));
}

function isInside(file: string, folder: string): boolean {
  const rest = relative(folder, file);
  return rest.split(sep)[0] !== ".." && !isAbsolute(rest);
}
