import { failure, toFailure, viewSchema } from "@toolrail/error-shape";
import { type Args, checkArguments, MASK, type Tool, toPlainJson } from "@toolrail/schema-core";
import { conceal, isReference, parseReference, resolveReferences, reveal } from "@toolrail/schema-core/calls";
import { type StoredCall, type UndoContext, type UndoRules, withPins } from "@toolrail/schema-core/undo";
import { accountHash, variablesHash } from "../credentials.ts";
import { admitInner } from "../pipeline/admit.ts";
import { execute, orThrow } from "../pipeline/execute.ts";
import { findInnerTool } from "../pipeline/find-tool.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { listOtherWrites } from "./other-writes.ts";

/** Throws `NOT_UNDOABLE`, in the form that tells the ledger that nothing was sent. */
export const refuse = (message: string) => orThrow(failure("NOT_UNDOABLE", message, "Tell a person."));

/** The undo rules of a tool's executor, if it has any. */
export async function loadUndoRules(context: RequestContext, { binding }: Tool): Promise<UndoRules | undefined> {
  return context.executors[binding.kind]?.undoRules?.();
}

/** The rules for a plan that restores fields. Throws if the tool now has an executor without them. */
export async function loadRestoreRules(context: RequestContext, tool: Tool) {
  return (await loadUndoRules(context, tool))?.restore ?? refuse(`${tool.name} can no longer restore fields`);
}

/** Loads a stored call's tool under the current catalog and policy, and pins the variables that the call was stored with. */
export async function loadTool(
  context: RequestContext,
  { tool: name, pinned }: StoredCall,
  isReadOnly = false,
): Promise<Tool> {
  const { tool } = orThrow(await admitInner(context, name, isReadOnly));
  const variables = Object.entries(pinned?.variables ?? {});
  const names = variables.map(([, env]) => env);
  if (pinned && pinned.mark !== (await variablesHash(context, tool, names)))
    refuse(`${names.join(" or ")} has changed since the write, so ${name} could reach another object`);
  return reveal(conceal(tool, Object.fromEntries(variables.map(([argument, env]) => [argument, { env }]))));
}

/** The reads and lookups that undo needs during this request. The gateway and an executor's rules both use them. */
export function createUndoContext(context: RequestContext): UndoContext {
  const undo: UndoContext = {
    findTool: (name) => context.catalog.lookup(name, { isInner: true }),
    now: () => context.stores.ledger.now(),

    // The name of a pinned variable is stored in place of its masked value.
    async storeCall(tool, args) {
      const pairs = Object.entries(tool.concealed?.pins ?? {}).flatMap(([name, pin]) =>
        "env" in pin && args[name] === MASK ? [[name, pin.env] as const] : [],
      );
      const call = { tool: tool.name, args, account: await accountHash(context, tool) };
      if (pairs.length === 0) return call;
      const variables = Object.fromEntries(pairs);
      const rest = Object.entries(args).filter(([name]) => !Object.hasOwn(variables, name));
      const mark = await variablesHash(context, tool, Object.values(variables));
      return { ...call, args: Object.fromEntries(rest), pinned: { variables, mark } };
    },

    async resolveCall(writer, template, roots) {
      const { tool: target } = orThrow(await findInnerTool(context, template.tool));
      // An argument that the write took from a variable is taken from it again.
      const inherited = Object.entries(template.args).flatMap(([name, value]) => {
        const { root, path = [] } = (isReference(value) && parseReference(value)) || {};
        const pin = root === "$args" && path.length === 1 ? writer.concealed?.pins[String(path[0])] : undefined;
        return pin && "env" in pin ? [[name, pin] as const] : [];
      });
      const tool = reveal(conceal(target, Object.fromEntries(inherited)));
      const given = resolveReferences(template.args, roots, viewSchema(tool.input)) as Args;
      const call = await undo.storeCall(tool, withPins(tool, given));
      return { ...call, args: toPlainJson(orThrow(checkArguments(tool, call.args)).args) };
    },

    async read(call, page) {
      const tool = await loadTool(context, call, true);
      const { args } = orThrow(checkArguments(tool, call.args));
      // A cache between us and the API could show the object as it was.
      return orThrow(
        await execute({ ...context, purpose: "read_back" }, tool, args, {
          page,
          headers: { "cache-control": "no-cache" },
        }),
      );
    },

    async readBack(call, { retryMissing = false } = {}) {
      try {
        const { data = null, version, partial } = await undo.read(call);
        // A field that could not be read shows as null, and an undo would write that back.
        if (partial) refuse(`${call.tool} reported errors beside its data`);
        return { data, version };
      } catch (thrown) {
        const { status } = toFailure(thrown).error;
        if (status !== 404 && status !== 410) throw thrown;
        return retryMissing ? undo.readBack(call) : {};
      }
    },

    request: context.stores,
    otherWrites: (range) => listOtherWrites(context, range),
  };
  return undo;
}
