import { existsSync } from "node:fs";
import { requireNamespace, type Success } from "@toolrail/gateway";
import type { Parts } from "../parts.ts";
import { documentOf, setAside } from "./files.ts";

/** What `remove` did. */
export type Removed = { namespace: string; tools: number; removed: string[]; kept_in: string };

export async function remove({ index, paths }: Parts, namespace: string): Promise<Success<Removed>> {
  const { file, tools } = await requireNamespace(index, namespace);
  const removed = [file, documentOf(paths, namespace)].filter(existsSync);
  const kept_in = setAside(paths, namespace, removed);
  const heir = (await index.namespaces()).find(({ name }) => name === namespace);
  return {
    ok: true,
    data: { namespace, tools, removed, kept_in },
    ...(heir && { warnings: [`${heir.file} has the namespace ${namespace} too, and now provides it`] }),
  };
}
