import { failure } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import { type OtherWrite, type UndoContext, type UndoPlan, type UndoRules, withPins } from "@toolrail/schema-core/undo";
import { orThrow } from "../pipeline/execute.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { read, readBack, resolveCall, storeCall } from "./calls.ts";

const PAGE_SIZE = 200;

/** The undo rules of a tool's executor, if it has any. */
export async function loadUndoRules(context: RequestContext, { binding }: Tool): Promise<UndoRules | undefined> {
  return context.executors[binding.kind]?.undoRules?.();
}

/** The rules for a plan that restores fields. Throws if the tool now has an executor without them. */
export async function loadRestoreRules(
  context: RequestContext,
  tool: Tool,
): Promise<NonNullable<UndoRules["restore"]>> {
  const restore = (await loadUndoRules(context, tool))?.restore;
  return restore ?? orThrow(failure("NOT_UNDOABLE", `${tool.name} can no longer restore fields`, "Tell a person."));
}

/** The parts of the gateway that undo rules may use during this request. */
export function createUndoContext(context: RequestContext): UndoContext {
  return {
    findTool: (name) => context.catalog.lookup(name, { isInner: true }),
    resolveCall: (writer, template, roots) => resolveCall(context, writer, template, roots),
    storeCall: async (tool, args) => storeCall(context, tool, args),
    read: (call) => read(context, call),
    readBack: (call, options) => readBack(context, call, options),
    otherWrites: (range) => otherWrites(context, range),
    now: () => context.stores.ledger.now(),
  };
}

async function* otherWrites(
  context: RequestContext,
  { after, before, since = 0 }: Parameters<UndoContext["otherWrites"]>[0],
): AsyncGenerator<OtherWrite> {
  const tools = new Map<string, Tool | undefined>();
  for (let last = before; ; ) {
    const page = await context.stores.ledger.list({ after, before: last, limit: PAGE_SIZE });
    for (const record of page) {
      if (record.created_at < since) return;
      if (record.ops || record.is_pruned || ["reserved", "rejected", "undone"].includes(record.state)) continue;
      if (!tools.has(record.tool)) tools.set(record.tool, await context.catalog.lookup(record.tool, { isInner: true }));
      const tool = tools.get(record.tool);
      const plan = (record.inverse?.input ?? {}) as UndoPlan;
      if (tool) yield { record, tool, args: withPins(tool, record.args as Args), plan };
    }
    if (page.length < PAGE_SIZE) return;
    last = page.at(-1)?.id;
  }
}
