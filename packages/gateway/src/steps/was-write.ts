import type { Tool } from "@toolrail/schema-core";
import type { CallRequest, Scope } from "../types.ts";

/**
 * Whether a read's key was used while its tool was still a write, so that the ledger must answer. If the ledger cannot
 * be reached, the read goes ahead, as every other read does.
 */
export async function wasWrite(scope: Scope, tool: Tool, { idempotency_key: key }: CallRequest): Promise<boolean> {
  if (typeof key !== "string") return false;
  try {
    return (await scope.stores.ledger.getByKey(scope.caller, key))?.tool === tool.name;
  } catch {
    return false;
  }
}
