import { failure } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import { type OtherWrite, type UndoContext, type UndoPlan, type UndoRules, withPins } from "@toolrail/schema-core/undo";
import { orThrow } from "../steps/execute.ts";
import type { Scope } from "../types.ts";
import { read, readBack, resolveCall, storeCall } from "./calls.ts";

const PAGE_SIZE = 200;

/** The undo rules of a tool's executor, if it has any. */
export async function loadUndoRules(scope: Scope, { binding }: Tool): Promise<UndoRules | undefined> {
  return scope.executors[binding.kind]?.undoRules?.();
}

/** The rules for a plan that restores fields. Throws if the tool now has an executor without them. */
export async function loadRestoreRules(scope: Scope, tool: Tool): Promise<NonNullable<UndoRules["restore"]>> {
  const restore = (await loadUndoRules(scope, tool))?.restore;
  return restore ?? orThrow(failure("NOT_UNDOABLE", `${tool.name} can no longer restore fields`, "Tell a person."));
}

/** The parts of the gateway that undo rules may use during this request. */
export function createUndoContext(scope: Scope): UndoContext {
  return {
    findTool: (name) => scope.catalog.lookup(name, { isInner: true }),
    resolveCall: (writer, template, roots) => resolveCall(scope, writer, template, roots),
    storeCall: async (tool, args) => storeCall(scope, tool, args),
    read: (call) => read(scope, call),
    readBack: (call, options) => readBack(scope, call, options),
    otherWrites: (range) => otherWrites(scope, range),
    now: () => scope.stores.ledger.now(),
  };
}

async function* otherWrites(
  scope: Scope,
  { after, before, since = 0 }: Parameters<UndoContext["otherWrites"]>[0],
): AsyncGenerator<OtherWrite> {
  const tools = new Map<string, Tool | undefined>();
  for (let last = before; ; ) {
    const page = await scope.stores.ledger.list({ after, before: last, limit: PAGE_SIZE });
    for (const record of page) {
      if (record.created_at < since) return;
      if (record.ops || record.is_pruned || ["reserved", "rejected", "undone"].includes(record.state)) continue;
      if (!tools.has(record.tool)) tools.set(record.tool, await scope.catalog.lookup(record.tool, { isInner: true }));
      const tool = tools.get(record.tool);
      const plan = (record.inverse?.input ?? {}) as UndoPlan;
      if (tool) yield { record, tool, args: withPins(tool, record.args as Args), plan };
    }
    if (page.length < PAGE_SIZE) return;
    last = page.at(-1)?.id;
  }
}
