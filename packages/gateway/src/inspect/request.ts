// What a person needs in order to judge a waiting request: what its tools do, and what they would act on.
import { failure, viewSchema } from "@toolrail/error-shape";
import { type Args, checkArguments, type Tool } from "@toolrail/schema-core";
import { parseReference, referencesIn, resolveReferences, shorten } from "@toolrail/schema-core/calls";
import { referencedPaths, type StoredCall, withPins } from "@toolrail/schema-core/undo";
import { pending } from "../operator.ts";
import { orThrow } from "../pipeline/execute.ts";
import { findInnerTool } from "../pipeline/find-tool.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { applyOwnSelect } from "../present/select.ts";
import type { Question, Result } from "../types.ts";
import { createUndoContext, loadUndoRules } from "../undo/context.ts";

/** What a tool does. With `has_target`, the object that it acts on can be read first. */
export type ToolSummary = Pick<Tool, "description" | "effect"> & { has_target: boolean };

/** An object as it is now, and the tool that read it. `object` is absent if it was not found. Untrusted. */
export type Target = { tool: string; object?: unknown; at: string };

const findUndoRead = ({ undo = [] }: Tool) =>
  undo.map(({ read }) => read).find((read) => read && referencedPaths(read.args, "$result").length === 0);

export async function summarize(
  { catalog }: RequestContext,
  { tools }: { tools: string[] },
): Promise<Result<Record<string, ToolSummary>>> {
  const data: Record<string, ToolSummary> = {};
  for (const name of tools) {
    const tool = await catalog.lookup(name, { isInner: true });
    if (!tool) continue;
    const has_target = Boolean(tool.related?.object ?? findUndoRead(tool));
    data[name] = { description: tool.description, effect: tool.effect, has_target };
  }
  return { ok: true, data };
}

export async function readTarget(
  context: RequestContext,
  { id, position }: { id: string; position: number },
): Promise<Result<Target>> {
  const [approval] = orThrow(await pending(context, { id })).data ?? [];
  const calls = approval?.question.calls ?? [];
  const { tool, args } = await createResolver(context, calls)(position);
  const read = await findTargetRead(context, tool, withPins(tool, args));
  if (!read) return failure("NOT_FOUND", `No read shows what ${tool.name} acts on`, "Look in the system itself.");
  const { data } = await createUndoContext(context).readBack(read);
  await context.secrets.load([read.tool]);
  const object = shorten(context.secrets.mask(data, { tool: read.tool, side: "output" }));
  return { ok: true, data: { tool: read.tool, object, at: new Date().toISOString() } };
}

async function findTargetRead(context: RequestContext, tool: Tool, args: Args): Promise<StoredCall | undefined> {
  const undo = createUndoContext(context);
  const read = findUndoRead(tool);
  const found = await (await loadUndoRules(context, tool))?.findTarget?.(undo, tool, args);
  return found ?? (read && undo.resolveCall(tool, read, { $args: args }));
}

/** Returns a function that fills in a call's references, by running the earlier reads that they name. */
function createResolver(context: RequestContext, calls: Question["calls"]) {
  const undo = createUndoContext(context);
  const replies = new Map<number, unknown>();
  const refuse = (message: string) => orThrow(failure("NOT_FOUND", message, "Judge it by the calls before it."));

  async function readReply(position: number): Promise<unknown> {
    if (replies.has(position)) return replies.get(position);
    const { tool, args } = await resolve(position);
    if (tool.effect !== "read") refuse(`Its target is known only once ${tool.name} has run`);
    const reply = await undo.read(await undo.storeCall(tool, orThrow(checkArguments(tool, args)).args));
    replies.set(position, applyOwnSelect(tool, reply));
    return replies.get(position);
  }

  async function resolve(position: number): Promise<{ tool: Tool; args: Args }> {
    const call = calls[position] ?? refuse(`The request has no call ${position}`);
    const { tool } = orThrow(await findInnerTool(context, call.tool));
    const roots: Record<string, unknown> = {};
    for (const reference of referencesIn(call.args)) {
      const { root = "" } = parseReference(reference) ?? {};
      const source = root === "$prev" ? position - 1 : calls.findIndex(({ handle }) => `@${handle}` === root);
      if (source < 0 || source >= position) refuse("Its target is known only once the calls before it have run");
      roots[root] = await readReply(source);
    }
    return { tool, args: resolveReferences(call.args, roots, viewSchema(tool.input)) as Args };
  }
  return resolve;
}
