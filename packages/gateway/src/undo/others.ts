import type { WriteRecord } from "@toolrail/idempotency";
import type { Args, Tool } from "@toolrail/schema-core";
import type { Scope } from "../types.ts";
import { withPins } from "./calls.ts";
import type { Plan } from "./plan.ts";

const PAGE_SIZE = 200;

/** A write in the ledger, by any caller, that stands or may. */
export type OtherWrite = { record: WriteRecord; tool: Tool; args: Args; plan: Plan };

/** The writes between two ids, newest first, as far back as the time `since`. A batch counts by its operations. */
export async function* otherWrites(
  scope: Scope,
  { after, before, since = 0 }: { after?: string; before?: string; since?: number },
): AsyncGenerator<OtherWrite> {
  const tools = new Map<string, Tool | undefined>();
  for (let last = before; ; ) {
    const page = await scope.stores.ledger.list({ after, before: last, limit: PAGE_SIZE });
    for (const record of page) {
      if (record.created_at < since) return;
      if (record.ops || record.is_pruned || ["reserved", "rejected", "undone"].includes(record.state)) continue;
      if (!tools.has(record.tool)) tools.set(record.tool, await scope.catalog.lookup(record.tool, { isInner: true }));
      const tool = tools.get(record.tool);
      const plan = (record.inverse?.input ?? {}) as Plan;
      if (tool) yield { record, tool, args: withPins(tool, record.args as Args), plan };
    }
    if (page.length < PAGE_SIZE) return;
    last = page.at(-1)?.id;
  }
}
