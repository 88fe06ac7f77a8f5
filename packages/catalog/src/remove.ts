import { requireNamespace, type Success } from "@toolrail/gateway";
import { belongingsOf, brokenFileOf } from "./belongings.ts";
import { allOrNothing } from "./change.ts";
import type { CatalogContext } from "./context.ts";

/** What `remove` did. */
export type Removed = { namespace: string; tools: number; removed: string[]; kept_in: string };

/** Moves the files of a namespace out of the catalog, and keeps them. */
export async function remove(context: CatalogContext, namespace: string): Promise<Success<Removed>> {
  const { index, paths } = context;
  const broken = await brokenFileOf(context, namespace);
  const { file, tools } = broken ? { file: broken, tools: 0 } : await requireNamespace(index, namespace);
  const removed = await belongingsOf(context, namespace, file);
  return allOrNothing(paths, async ({ setAside }) => {
    const kept_in = setAside(namespace, removed);
    const heir = (await index.namespaces()).find(({ name }) => name === namespace);
    return {
      ok: true,
      data: { namespace, tools, removed, kept_in },
      ...(heir && { warnings: [`${heir.file} has the namespace ${namespace} too, and now provides it`] }),
    };
  });
}
