// Works out how to undo a write, at the time that it is made.

import { toFailure, valueAt } from "@toolrail/error-shape";
import type { Inverse } from "@toolrail/idempotency";
import type { Args, Tool, Undo } from "@toolrail/schema-core";
import { concealedArguments } from "@toolrail/schema-core/calls";
import {
  type BeforeWrite,
  type CompletedWrite,
  changedFields,
  type DerivedPlan,
  isMasked,
  readsEachItem,
  referencedPaths,
  type UndoPlan,
  unwrapObject,
  withPins,
} from "@toolrail/schema-core/undo";
import { orThrow } from "../pipeline/execute.ts";
import { findInnerTool } from "../pipeline/find-tool.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { createUndoContext, loadUndoRules } from "./context.ts";

/**
 * Returns the read to run before a write, if it needs one. That reads the write's object, or the objects that a create
 * could match. If the read fails, the write still goes ahead, but may not be undoable.
 */
export async function planReadBefore(
  context: RequestContext,
  tool: Tool,
  args: Args,
): Promise<(() => Promise<BeforeWrite | undefined>) | undefined> {
  if (!tool.undo) return undefined;
  const undo = createUndoContext(context);
  const $args = withPins(tool, args);
  const [first] = tool.undo;
  const read = first?.read;
  const rules = await loadUndoRules(context, tool);
  if (!read || referencedPaths(read.args, "$result").length > 0) {
    const search = rules?.planExistingSearch?.(undo, tool, $args);
    return search && (() => search().then((existing) => existing && { existing }));
  }
  const readObject = async (): Promise<BeforeWrite> => {
    if (first.kind !== "declared" && rules?.readBefore) return rules.readBefore(undo, first, { tool, args: $args });
    const call = await undo.resolveCall(tool, read, { $args });
    if (!readsEachItem(first)) return undo.readBack(call);
    const { data, next_page } = await undo.read(call);
    // Restoring a list from its first page would drop the rest.
    return next_page === undefined ? { data } : { fault: "the list has more than one page" };
  };
  return () => readObject().catch((error) => ({ fault: toFailure(error).error.message }));
}

/** Whether the read before a write has already ruled out each of its candidate inverses. */
export function isRuledOut({ undo = [] }: Tool, before: BeforeWrite | undefined): boolean {
  if (!before || before.data !== undefined) return false;
  return undo.every((each) => {
    if (each.kind === "create") return before.fault !== undefined;
    return each.kind !== "declared" || referencedPaths(each.inverse.args, "$before").length > 0;
  });
}

/** Returns the first of a write's candidate inverses that passes its checks. If none does, throws the first one's reason. */
export async function findInverse(context: RequestContext, write: CompletedWrite, task?: string): Promise<Inverse> {
  const { tool } = write;
  const reasons: unknown[] = [];
  for (const undo of tool.undo ?? []) {
    try {
      const { impossible, ...plan } = await planUndo(context, undo, { ...write, args: withPins(tool, write.args) });
      const input = { task, ...plan };
      return { name: "tool", input, impossible: impossible && hideConcealedNames(tool, impossible) };
    } catch (reason) {
      reasons.push(reason);
    }
  }
  throw new Error(hideConcealedNames(tool, toFailure(reasons[0]).error.message));
}

async function planUndo(context: RequestContext, undo: Undo, write: CompletedWrite): Promise<DerivedPlan> {
  if (undo.kind === "declared") return planDeclared(context, undo, write);
  const rules = await loadUndoRules(context, write.tool);
  if (!rules) throw new Error("its executor cannot derive an inverse");
  return rules.derive(createUndoContext(context), undo, write);
}

async function planDeclared(
  context: RequestContext,
  undo: Undo & { kind: "declared" },
  write: CompletedWrite,
): Promise<UndoPlan> {
  const { tool, args, reply, before } = write;
  const { resolveCall, readBack } = createUndoContext(context);
  const roots = { $args: args, $result: reply.data, $before: before?.data };
  const overwritten = referencedPaths(undo.inverse.args, "$before");
  if (overwritten.length > 0 && before?.fault) throw new Error(`it could not be read beforehand: ${before.fault}`);
  const call = await resolveCall(tool, undo.inverse, roots);
  if (isMasked(call.args)) throw new Error("a value that its inverse needs is masked");

  const read = undo.read && (await resolveCall(tool, undo.read, roots).catch(throwIfTransient));
  const left = read && (await readBack(read).catch(throwIfTransient))?.data;
  const { tool: inverse } = orThrow(await findInnerTool(context, call.tool));
  const is_own = (await loadUndoRules(context, inverse))?.checkDeclared?.(inverse, { call, left }, write);
  if (left === undefined) return { call, is_own };
  if (before?.data === undefined) return { call, read, left, is_loose: true, is_own };
  const { path } = unwrapObject(before.data);
  const paths =
    overwritten.length > 0 ? overwritten : changedFields(before.data, left).map((field) => [...path, field]);
  if (paths.length === 0) return { call, is_own };
  const watched = paths.map((each) => ({ path: each, was: valueAt(before.data, each) }));
  return { call, read, left, watched, is_loose: overwritten.length === 0, is_own };
}

/**
 * A declared inverse works without a read-back that can never succeed. After a transient failure, though, the write is
 * not undoable, because its undo could not detect later changes.
 */
function throwIfTransient(thrown: unknown): undefined {
  const { code, status = 500, message } = toFailure(thrown).error;
  const isTransient = code === "TIMEOUT" || code === "RATE_LIMITED" || (code === "UPSTREAM_ERROR" && status >= 500);
  if (isTransient) throw new Error(`it could not be read back: ${message}`);
}

/** The caller is told why a write cannot be undone, but not the name of an argument that it cannot see. */
function hideConcealedNames(tool: Tool, reason: string): string {
  const names = concealedArguments(tool);
  return reason.replace(/[\w.-]+/g, (word) => (names.includes(word) ? "a fixed argument" : word));
}
