import { ToolrailError } from "@toolrail/error-shape";
import { requireNamespace, type Success } from "@toolrail/gateway";
import { allOrNothing } from "./change.ts";
import type { CatalogContext } from "./context.ts";
import { findBrokenFile, findOwnedFiles } from "./owned-files.ts";

/** What `remove` did. */
export type Removed = { namespace: string; tools: number; removed: string[]; kept_in: string };

/** Moves the files of a namespace out of the catalog, and keeps them. */
export async function remove(context: CatalogContext, namespace: string): Promise<Success<Removed>> {
  const { index, paths } = context;
  const broken = await findBrokenFile(context, namespace);
  const { file, tools } = broken ? { file: broken, tools: 0 } : await requireNamespace(index, namespace);
  if (!file) {
    const message = `${namespace} is made of this program's functions, and has no file to remove`;
    throw new ToolrailError("NOT_IN_HOME", message, "Leave them out of the functions option.");
  }
  const removed = await findOwnedFiles(context, namespace, file);
  return allOrNothing(paths, async ({ setAside }) => {
    const kept_in = setAside(namespace, removed);
    const successor = (await index.namespaces()).find(({ name }) => name === namespace);
    return {
      ok: true,
      data: { namespace, tools, removed, kept_in },
      ...(successor && { warnings: [`${successor.file} has the namespace ${namespace} too, and now provides it`] }),
    };
  });
}
