import type { Write } from "@toolrail/idempotency";
import { type Args, type Tool, toPlainJson } from "@toolrail/schema-core";
import { referencesIn } from "@toolrail/schema-core/calls";
import { checkFairly } from "../heavy/offload.ts";
import type { RequestContext } from "./types.ts";

/**
 * How long an identical write counts as a retry. It allows for a client's time-out and the model's next turn, or for a
 * person to resolve a write whose outcome is unknown.
 */
const RECENT_SECONDS = 10 * 60;

/** Tells the ledger when to refuse a write that has no key and repeats a recent one. `tools` are its tools, if known. */
export function duplicateRule(
  context: RequestContext,
  tools: Tool[],
  key: string | undefined,
): Write["refuse_duplicate"] {
  const { allowDuplicates = key !== undefined } = context;
  if (allowDuplicates || (tools.length > 0 && tools.every(isIdempotent))) return undefined;
  const isOneUpdate = tools.length === 1 && tools.every(isUpdate);
  return {
    seconds: RECENT_SECONDS,
    // A PATCH that only sets values is safe to repeat, but one that appends or increments is not. Only the first kind
    // gets a derived inverse, so the earlier write's inverse tells them apart.
    unless: (inverse) => isOneUpdate && inverse?.name !== undefined && inverse.impossible === undefined,
  };
}

/** `duplicateRule` for a batch, in which a model may also wrap a write that it is retrying. */
export async function batchDuplicateRule(
  context: RequestContext,
  ops: { tool: Tool; args: Args }[],
  key: string | undefined,
): Promise<Write["refuse_duplicate"]> {
  const rule = duplicateRule(
    context,
    ops.map(({ tool }) => tool),
    key,
  );
  if (!rule) return undefined;
  const parts = [];
  for (const { tool, args } of ops) {
    if (isIdempotent(tool) || isUpdate(tool) || referencesIn(args).length > 0) continue;
    const checked = await checkFairly(context.caller, tool, args);
    if (checked.ok) parts.push({ tool: tool.name, args: toPlainJson(checked.args) });
  }
  return { ...rule, parts };
}

const isUpdate = ({ undo = [] }: Tool) => undo.length > 0 && undo.every(({ kind }) => kind === "update");

/** Idempotent as HTTP defines it. A function or an MCP tool that writes is never assumed to be. */
function isIdempotent({ effect, binding }: Tool): boolean {
  return effect === "read" || ("method" in binding && (binding.method === "PUT" || binding.method === "DELETE"));
}
