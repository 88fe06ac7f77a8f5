// For each kind of candidate inverse, what a finished write must show before it is believed.
import { toFailure, valueAt } from "@toolrail/error-shape";
import { type Args, type CallTemplate, isHttp, type Reply, type Tool, type Undo } from "@toolrail/schema-core";
import { parseReference, referencesIn, reveal } from "@toolrail/schema-core/calls";
import { lookUpInner } from "../steps/admit.ts";
import { orThrow } from "../steps/execute.ts";
import type { Scope } from "../types.ts";
import { asHttp, bodyOf } from "./body.ts";
import { type Call, sight, toCall, toStored } from "./calls.ts";
import { idsOf, linksIn } from "./links.ts";
import { contentOf, differences, isAnother, isMasked, isStamp, isVeryObject, objectIn } from "./objects.ts";
import { type Before, NO_DELETE, type Plan } from "./plan.ts";
import { deletesObject, pathValues } from "./rest/address.ts";
import { checkDeclaredDelete, givesId, whyNotNew } from "./rest/existing.ts";
import { sortUnsentFields } from "./rest/unsent-fields.ts";
import { planRestore } from "./restore.ts";

export type Done = { tool: Tool; args: Args; reply: Reply; before: Before };
type Finding = Plan & { impossible?: string };

export const pathsFrom = (template: unknown, root: string) =>
  referencesIn(template).flatMap((reference) => {
    const parsed = parseReference(reference);
    return parsed?.root === root ? [parsed.path] : [];
  });

/** The plan that bears a candidate out. Throws the reason if there is none. */
export function tryCandidate(scope: Scope, undo: Undo, done: Done): Promise<Finding> {
  const roots = { $args: done.args, $result: done.reply.data, $before: done.before?.data };
  const fill = (template: CallTemplate) => toCall(scope, done.tool, template, roots);
  const readBack = async (template: CallTemplate) => {
    const read = await fill(template);
    return { read, left: (await sight(scope, read)).data };
  };
  const means = { scope, fill, readBack, again: () => toStored(scope, done.tool, done.args) };
  if (undo.kind === "declared") return declared(undo, done, means);
  return undo.kind === "create" ? created(undo, done, means) : updated(undo, done, means);
}

type Means = {
  scope: Scope;
  fill(template: CallTemplate): Promise<Call>;
  readBack(template: CallTemplate): Promise<{ read: Call; left: unknown }>;
  /** The write's own call. */
  again(): Call;
};

async function created(
  undo: Undo & { kind: "create" },
  { tool, args, reply, before }: Done,
  { fill, readBack }: Means,
): Promise<Finding> {
  if (reply.status !== 201)
    throw new Error(`it answered ${reply.status}, not 201, so it may not have made a new object`);
  const { existing } = before ?? {};
  const wasEmpty = before !== undefined && !existing;
  if (before && (before.fault || before.data !== undefined)) throw new Error("its object may have existed before");
  const { read, left } = await readBack(undo.read);
  const sent = isHttp(tool) && !tool.binding.body?.argument ? bodyOf(tool).sent(args) : {};
  // An address that was empty before the write proves the object by itself.
  const isProven = left !== undefined && (wasEmpty || isVeryObject(reply.data, left, sent));
  if (!isProven) throw new Error("reading it back did not show the object that was made");
  if (undo.is_elsewhere && givesId(tool, args, left)) throw new Error("its object may have existed before");
  const impossible = wasEmpty ? undefined : whyNotNew({ tool, args, reply: reply.data, left, existing });
  if (impossible) return { read, left, impossible };
  return undo.inverse
    ? {
        call: await fill(undo.inverse),
        read,
        left,
        links: linksIn(sent, left),
        is_own: wasEmpty || existing?.is_complete,
      }
    : { read, left, impossible: NO_DELETE };
}

async function updated(
  undo: Undo & { kind: "update" },
  { tool, args, reply, before }: Done,
  { scope, readBack, again }: Means,
): Promise<Finding> {
  if (before?.data === undefined)
    throw new Error(`it could not be read beforehand${before?.fault ? `: ${before.fault}` : ""}`);
  if (reply.status === 202) throw new Error("it answered 202, so it may not have taken effect yet");
  const { read, left } = await readBack(undo.read);
  if (left === undefined || isAnother(before.data, left))
    throw new Error("reading it back did not show the object that was changed");

  const { path, object: was } = objectIn(before.data);
  const watch = (fields: string[], links: string[] = []) =>
    fields.map((field) => ({ path: [...path, field], was: links.includes(field) ? idsOf(was[field]) : was[field] }));
  try {
    const http = asHttp(reveal(tool));
    const sent = bodyOf(http).sent(args);
    const links = linksIn(sent, left);
    const views = { sent, was, now: objectIn(left).object, said: objectIn(reply.data).object };
    const unsent = await sortUnsentFields(scope, http, args, views);
    const restore = planRestore({
      tool: http,
      args,
      reply: reply.data,
      before: before.data,
      after: left,
      links,
      unsent,
    });
    const names = restore.fields.map(({ name }) => name);
    return { call: again(), restore, read, left, links, watched: watch(names, links) };
  } catch (reason) {
    // A replay can still be checked against what changed.
    return { read, left, watched: watch(changedFields(before.data, left)), impossible: (reason as Error).message };
  }
}

async function declared(
  undo: Undo & { kind: "declared" },
  done: Done,
  { scope, fill, readBack }: Means,
): Promise<Finding> {
  const { before } = done;
  const overwritten = pathsFrom(undo.inverse.args, "$before");
  if (overwritten.length > 0 && before?.fault) throw new Error(`it could not be read beforehand: ${before.fault}`);
  const call = await fill(undo.inverse);
  if (isMasked(call.args)) throw new Error("a value that its inverse needs is masked");

  const seen = undo.read && (await readBack(undo.read).catch(unlessPassing));
  const { tool: inverse } = orThrow(await lookUpInner(scope, call.tool));
  const is_own = deletesObject(inverse)
    ? checkDeclaredDelete(pathValues(inverse, call.args), done, seen?.left)
    : undefined;
  if (seen?.left === undefined) return { call, is_own };
  if (before?.data === undefined) return { call, ...seen, is_loose: true, is_own };
  const { path } = objectIn(before.data);
  const paths =
    overwritten.length > 0 ? overwritten : changedFields(before.data, seen.left).map((field) => [...path, field]);
  if (paths.length === 0) return { call, is_own };
  const watched = paths.map((each) => ({ path: each, was: valueAt(before.data, each) }));
  return { call, ...seen, watched, is_loose: overwritten.length === 0, is_own };
}

/** A declared inverse does without a read that can never be made. One that merely failed must not leave undo blind. */
function unlessPassing(thrown: unknown): undefined {
  const { code, status = 500, message } = toFailure(thrown).error;
  const isPassing = code === "TIMEOUT" || code === "RATE_LIMITED" || (code === "UPSTREAM_ERROR" && status >= 500);
  if (isPassing) throw new Error(`it could not be read back: ${message}`);
}

function changedFields(before: unknown, after: unknown): string[] {
  return Object.keys(differences(contentOf(before), contentOf(after))).filter((field) => !isStamp(field));
}
