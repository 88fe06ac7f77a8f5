// A source guesses each write's inverse from its path. These rules check the guess against the finished write.

import { type CallTemplate, type HttpBinding, isHttp, type Undo } from "@toolrail/schema-core";
import { reveal } from "@toolrail/schema-core/calls";
import { pathArguments } from "@toolrail/schema-core/http";
import {
  type CompletedWrite,
  changedFields,
  type DerivedPlan,
  findLinks,
  isDifferentObject,
  isSameObject,
  toLinkIds,
  type UndoContext,
  unwrapObject,
} from "@toolrail/schema-core/undo";
import { withIdFromUrl } from "../reply/location.ts";
import type { RestRules } from "./address.ts";
import { findEnvelope, viewBody } from "./body.ts";
import { checkDeclaredDelete, givesId, planExistingSearch, whyNotNew } from "./existing.ts";
import { assessDelete, NO_DELETE } from "./impact.ts";
import { assessMembers, deriveMembers, readMembers, viewMembers } from "./members.ts";
import { planRestore, previewRestore, runRestore } from "./restore.ts";
import { classifyUnsentFields } from "./unsent-fields.ts";

type Guess<Kind> = Extract<Undo, { kind: Kind }>;
type Write = CompletedWrite<HttpBinding>;

/** The undo rules that follow from REST conventions: paths, methods and status codes. */
export const restUndoRules: RestRules = {
  derive(context, guess, write) {
    if (guess.kind === "members") return deriveMembers(context, guess, write);
    return guess.kind === "create" ? deriveCreate(context, guess, write) : deriveUpdate(context, guess, write);
  },
  async readBefore(context, guess, write) {
    const call = await resolveCall(context, write, guess.read);
    if (guess.kind === "members") return readMembers(context, call);
    // If the reply will not say whether the object is new, a mistaken "not found" would let undo delete an older one.
    const retryMissing = write.tool.undo?.some((each) => each.kind === "create" && each.may_find);
    return context.readBack(call, { retryMissing });
  },
  async readMembers(context, read, members) {
    const { data } = await readMembers(context, read);
    return Array.isArray(data) ? { data: viewMembers(data, members) } : {};
  },
  async findTarget(context, tool, args) {
    const read = tool.related?.object && (await context.findTool(tool.related.object));
    if (!read || !isHttp(read)) return undefined;
    const from = pathArguments(tool.binding);
    const pairs = pathArguments(read.binding).map((name, index) => [name, from[index]] as const);
    // An argument such as a namespace or a version, which both take, says which object is meant.
    const shared = read.binding.parameters.filter(({ argument }) =>
      tool.binding.parameters.some((each) => each.argument === argument),
    );
    const given = [...shared.map(({ argument }) => [argument, argument] as const), ...pairs].flatMap(
      ([name, source]) => (source && args[source] !== undefined ? [[name, { $from: `$args.${source}` }]] : []),
    );
    return resolveCall(context, { tool, args }, { tool: read.name, args: Object.fromEntries(given) });
  },
  planExistingSearch,
  checkDeclared: checkDeclaredDelete,
  assess: (context, inverse, plan, write) =>
    (plan.members ? assessMembers : assessDelete)(context, inverse, plan, write),
  restore: { preview: previewRestore, run: runRestore },
};

/** Resolves a template, in which `$left` is the object as the write left it. The call goes to the write's own branch. */
async function resolveCall(
  context: UndoContext,
  { tool, args, reply, before }: Pick<Write, "tool" | "args"> & Partial<Write>,
  template: CallTemplate,
  left?: unknown,
) {
  const roots = {
    $args: args,
    $result: reply && withIdFromUrl(reply),
    $before: before?.data,
    $left: unwrapObject(left).object,
  };
  const isOnBranch = args.branch !== undefined && !pathArguments(tool.binding).includes("branch");
  const takes = isOnBranch ? (await context.findTool(template.tool))?.input.properties : undefined;
  const name = ["branch", "ref"].find((each) => takes?.[each]);
  const branch = name && { [name]: { $from: "$args.branch" } };
  return context.resolveCall(tool, { ...template, args: { ...branch, ...template.args } }, roots);
}

/** Plans the undo of a create. Throws the reason if the write may not have created a new object. */
async function deriveCreate(context: UndoContext, undo: Guess<"create">, write: Write): Promise<DerivedPlan> {
  const { tool, args, reply, before } = write;
  if (reply.status === 202 || (reply.status !== 201 && !undo.may_find))
    throw new Error(`it answered ${reply.status}, not 201, so it may not have made a new object`);
  const { existing } = before ?? {};
  const wasEmpty = before !== undefined && !existing;
  if (before && (before.fault || before.data !== undefined)) throw new Error("its object may have existed before");
  const read = await resolveCall(context, write, undo.read);
  const { data: left } = await context.readBack(read);
  const sent = tool.binding.body?.argument ? {} : viewBody(tool).sent(args);
  // If the address was empty before the write, any object there now is the new one.
  const isProven = left !== undefined && (wasEmpty || isSameObject(reply.data, left, sent));
  if (!isProven) throw new Error("reading it back did not show the object that was made");
  if (undo.is_elsewhere && givesId(tool, args, left)) throw new Error("its object may have existed before");
  // A write with no fields attaches an object, such as a user to a team, so the object's age says nothing.
  const isCertain = wasEmpty && (reply.status === 201 || !tool.binding.body);
  const known = wasEmpty ? { identities: [], is_complete: true } : existing;
  const impossible = isCertain
    ? undefined
    : whyNotNew({ tool, args, reply: reply.data, left, existing: known, status: reply.status });
  if (impossible) return { read, left, impossible };
  if (!undo.inverse) return { read, left, impossible: NO_DELETE };
  const call = await resolveCall(context, write, undo.inverse, left);
  return { call, read, left, links: findLinks(sent, left), is_own: wasEmpty || existing?.is_complete };
}

/** Plans the undo of an update. Throws the reason if the object could not be read both before and after it. */
async function deriveUpdate(context: UndoContext, undo: Guess<"update">, write: Write): Promise<DerivedPlan> {
  const { tool, args, reply, before } = write;
  if (before?.data === undefined)
    throw new Error(`it could not be read beforehand${before?.fault ? `: ${before.fault}` : ""}`);
  if (reply.status === 202) throw new Error("it answered 202, so it may not have taken effect yet");
  const read = await resolveCall(context, write, undo.read);
  const { data: left } = await context.readBack(read);
  if (left === undefined || isDifferentObject(before.data, left))
    throw new Error("reading it back did not show the object that was changed");

  const { path, object: was } = unwrapObject(before.data);
  const watch = (fields: string[], links: string[] = []) =>
    fields.map((field) => ({
      path: [...path, field],
      was: links.includes(field) ? toLinkIds(was[field]) : was[field],
    }));
  try {
    const http = reveal(tool) as typeof tool;
    const envelope = findEnvelope(http, args, before.data, left);
    const sent = viewBody(http, envelope).sent(args);
    const links = findLinks(sent, left);
    const views = { sent, was, now: unwrapObject(left).object, replied: unwrapObject(reply.data).object };
    const unsent = await classifyUnsentFields(context, http, args, views, envelope);
    const restore = planRestore({ tool: http, args, before: before.data, views, links, unsent, envelope });
    const watched = restore.fields.flatMap(
      ({ name, nested }): NonNullable<DerivedPlan["watched"]> =>
        nested?.values.map((value) => ({ ...value, path: [...path, name, ...value.path] })) ?? watch([name], links),
    );
    return { call: await context.storeCall(tool, args), restore, read, left, links, watched };
  } catch (reason) {
    // A replay can still be checked against what changed.
    return { read, left, watched: watch(changedFields(before.data, left)), impossible: (reason as Error).message };
  }
}
