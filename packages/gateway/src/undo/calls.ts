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
import { accountOf, markOf } from "../account.ts";
import { admitInner, lookUpInner } from "../steps/admit.ts";
import { execute, orThrow } from "../steps/execute.ts";
import type { Scope } from "../types.ts";

/** A call with nothing left to fill in, as plain data. */
export type Call = {
  tool: string;
  args: Args;
  /** The server and credential that its tool had at the time of the write. */
  account: string;
  /** By argument, the pinned variables that it sends, and a mark of their values. */
  pinned?: { variables: Record<string, string>; mark: string };
};

/** What a read-back found. `data` is absent if the object is not there. */
export type Sighting = { data?: unknown; version?: string };

/** A call's arguments with its tool's pins among them. A variable's value is a mask. */
export function withPins({ concealed }: Tool, args: Args): Args {
  const pins = Object.entries(concealed?.pins ?? {}).map(([name, pin]) => [name, "env" in pin ? MASK : pin.value]);
  return toPlainJson({ ...Object.fromEntries(pins), ...args });
}

/** A call to store. `args` has a mask for each variable, whose name is kept in its place. */
export function toStored(scope: Scope, tool: Tool, args: Args): Call {
  const pairs = Object.entries(tool.concealed?.pins ?? {}).flatMap(([name, pin]) =>
    "env" in pin && args[name] === MASK ? [[name, pin.env] as const] : [],
  );
  const call = { tool: tool.name, args, account: accountOf(scope, tool) };
  if (pairs.length === 0) return call;
  const variables = Object.fromEntries(pairs);
  const rest = Object.entries(args).filter(([name]) => !Object.hasOwn(variables, name));
  const mark = markOf(scope, Object.values(variables));
  return { ...call, args: Object.fromEntries(rest), pinned: { variables, mark } };
}

/** Fills in one of `writer`'s templates and checks the result. Throws if a value is missing or does not fit. */
export async function toCall(
  scope: Scope,
  writer: Tool,
  template: CallTemplate,
  roots: Record<string, unknown>,
): Promise<Call> {
  const { tool: target } = orThrow(await lookUpInner(scope, template.tool));
  // An argument that the write took from a variable is taken from it again.
  const inherited = Object.entries(template.args).flatMap(([name, value]) => {
    const { root, path = [] } = (isReference(value) && parseReference(value)) || {};
    const pin = root === "$args" && path.length === 1 ? writer.concealed?.pins[String(path[0])] : undefined;
    return pin && "env" in pin ? [[name, pin] as const] : [];
  });
  const tool = reveal(conceal(target, Object.fromEntries(inherited)));
  const given = resolveReferences(template.args, roots, viewSchema(tool.input)) as Args;
  const call = toStored(scope, tool, withPins(tool, given));
  return { ...call, args: toPlainJson(orThrow(checkArguments(tool, call.args)).args) };
}

/** A stored call's tool, under today's catalog and policy, with the variables that the call was stored with. */
export async function toolOf(scope: Scope, { tool: name, pinned }: Call, isReadOnly = false): Promise<Tool> {
  const { tool } = orThrow(await admitInner(scope, name, isReadOnly));
  const variables = Object.entries(pinned?.variables ?? {});
  const names = variables.map(([, env]) => env);
  if (pinned && pinned.mark !== markOf(scope, names)) {
    const message = `${names.join(" or ")} has changed since the write, so ${name} could reach another object`;
    throw new ToolrailError("NOT_UNDOABLE", message, "Tell a person.");
  }
  return reveal(conceal(tool, Object.fromEntries(variables.map(([argument, env]) => [argument, { env }]))));
}

/** Makes a read, and never from the cache. Throws its failure. */
export async function read(scope: Scope, call: Call): Promise<Reply> {
  const tool = await toolOf(scope, call, true);
  const { args } = orThrow(checkArguments(tool, call.args));
  // A cache between us and the API could show the object as it was.
  return orThrow(await execute(scope, tool, args, { headers: { "cache-control": "no-cache" } }));
}

/** Reads an object. Throws unless the answer is the object, or that it was not found. */
export async function sight(scope: Scope, call: Call): Promise<Sighting> {
  try {
    const { data = null, version } = await read(scope, call);
    return { data, version };
  } catch (thrown) {
    const { status } = toFailure(thrown).error;
    if (status === 404 || status === 410) return {};
    throw thrown;
  }
}

/** `sight`, with a second look if the object is not found, since a proxy or a replica can say so by mistake. */
export async function sightTwice(scope: Scope, call: Call): Promise<Sighting> {
  const first = await sight(scope, call);
  return first.data === undefined ? sight(scope, call) : first;
}
