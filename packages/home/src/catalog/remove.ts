import { requireNamespace, type Success } from "@toolrail/gateway";
import type { Parts } from "../parts.ts";
import { belongingsOf, brokenFileOf } from "./belongings.ts";
import { allOrNothing } from "./change.ts";

/** What `remove` did. */
export type Removed = { namespace: string; tools: number; removed: string[]; kept_in: string };

export async function remove(parts: Parts, namespace: string): Promise<Success<Removed>> {
  const { index, paths } = parts;
  const broken = await brokenFileOf(parts, namespace);
  const { file, tools } = broken ? { file: broken, tools: 0 } : await requireNamespace(index, namespace);
  const removed = await belongingsOf(parts, namespace, file);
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
