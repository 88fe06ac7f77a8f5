import { ToolrailError, toFailure, viewSchema } from "@toolrail/error-shape";
import {
  type Args,
  type CallTemplate,
  checkArguments,
  MASK,
  type Reply,
  type Tool,
  toPlainJson,
} from "@toolrail/schema-core";
import { conceal, isReference, parseReference, resolveReferences, reveal } from "@toolrail/schema-core/calls";
import { type Snapshot, type StoredCall, withPins } from "@toolrail/schema-core/undo";
import { accountHash, variablesHash } from "../credentials.ts";
import { admitInner } from "../pipeline/admit.ts";
import { execute, orThrow } from "../pipeline/execute.ts";
import { findInnerTool } from "../pipeline/find-tool.ts";
import type { RequestContext } from "../pipeline/types.ts";

/** Prepares a call for storage. The name of a pinned variable is stored in place of its masked value. */
export async function storeCall(context: RequestContext, tool: Tool, args: Args): Promise<StoredCall> {
  const pairs = Object.entries(tool.concealed?.pins ?? {}).flatMap(([name, pin]) =>
    "env" in pin && args[name] === MASK ? [[name, pin.env] as const] : [],
  );
  const call = { tool: tool.name, args, account: await accountHash(context, tool) };
  if (pairs.length === 0) return call;
  const variables = Object.fromEntries(pairs);
  const rest = Object.entries(args).filter(([name]) => !Object.hasOwn(variables, name));
  const mark = await variablesHash(context, tool, Object.values(variables));
  return { ...call, args: Object.fromEntries(rest), pinned: { variables, mark } };
}

/** Resolves the references in one of `writer`'s templates. Throws if a value is missing or invalid. */
export async function resolveCall(
  context: RequestContext,
  writer: Tool,
  template: CallTemplate,
  roots: Record<string, unknown>,
): Promise<StoredCall> {
  const { tool: target } = orThrow(await findInnerTool(context, template.tool));
  // An argument that the write took from a variable is taken from it again.
  const inherited = Object.entries(template.args).flatMap(([name, value]) => {
    const { root, path = [] } = (isReference(value) && parseReference(value)) || {};
    const pin = root === "$args" && path.length === 1 ? writer.concealed?.pins[String(path[0])] : undefined;
    return pin && "env" in pin ? [[name, pin] as const] : [];
  });
  const tool = reveal(conceal(target, Object.fromEntries(inherited)));
  const given = resolveReferences(template.args, roots, viewSchema(tool.input)) as Args;
  const call = await storeCall(context, tool, withPins(tool, given));
  return { ...call, args: toPlainJson(orThrow(checkArguments(tool, call.args)).args) };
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
  if (pinned && pinned.mark !== (await variablesHash(context, tool, names))) {
    const message = `${names.join(" or ")} has changed since the write, so ${name} could reach another object`;
    throw new ToolrailError("NOT_UNDOABLE", message, "Tell a person.");
  }
  return reveal(conceal(tool, Object.fromEntries(variables.map(([argument, env]) => [argument, { env }]))));
}

/** Runs a read, bypassing the cache. Throws if it fails. */
export async function read(context: RequestContext, call: StoredCall): Promise<Reply> {
  const tool = await loadTool(context, call, true);
  const { args } = orThrow(checkArguments(tool, call.args));
  // A cache between us and the API could show the object as it was.
  return orThrow(await execute(context, tool, args, { headers: { "cache-control": "no-cache" } }));
}

/** Reads an object that may not exist. A proxy or a replica can answer "not found" by mistake, hence `retryMissing`. */
export async function readBack(
  context: RequestContext,
  call: StoredCall,
  { retryMissing = false } = {},
): Promise<Snapshot> {
  try {
    const { data = null, version } = await read(context, call);
    return { data, version };
  } catch (thrown) {
    const { status } = toFailure(thrown).error;
    if (status !== 404 && status !== 410) throw thrown;
    return retryMissing ? readBack(context, call) : {};
  }
}
