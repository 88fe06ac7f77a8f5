// The policy's `untrusted`. The mark is kept by caller, since a model could drop any handle that it was given.

import type { Tool } from "@toolrail/schema-core";
import type { RequestContext } from "../pipeline/types.ts";
import { matchesAny } from "../policy.ts";
import type { MarkedCaller } from "../stores/activity.ts";
import type { Result } from "../types.ts";
import { withActivity } from "./activity.ts";

const DEFAULT_HOURS = 8;

/** It names no tool or time, because an approval covers one exact question. */
export const UNTRUSTED_WARNING = "This follows a read of untrusted text, which may have told the agent to do it.";

const listsAny = (patterns: readonly string[] | undefined, tools: Tool[]) =>
  tools.some(({ name }) => matchesAny(patterns, name));

/** Whether one of these calls writes after untrusted text was read, by the caller or by an earlier one of them. */
export async function writesAfterUntrusted(context: RequestContext, tools: Tool[]): Promise<boolean> {
  const patterns = context.policies.flatMap(({ untrusted = [] }) => untrusted);
  const lastWrite = tools.findLastIndex(({ effect }) => effect !== "read");
  if (patterns.length === 0 || lastWrite < 0) return false;
  if (listsAny(patterns, tools.slice(0, lastWrite))) return true;
  return (await withActivity(context, (store) => store.untrusted(context.caller))).length > 0;
}

/** Marks the caller if one of these tools is untrusted. This comes before the call, whose error may hold such text too. */
export async function markIfUntrusted(context: RequestContext, tools: Tool[]): Promise<void> {
  const listing = context.policies.filter(({ untrusted }) => listsAny(untrusted, tools));
  if (listing.length === 0) return;
  const hours = Math.max(...listing.map(({ untrusted_hours = DEFAULT_HOURS }) => untrusted_hours));
  await withActivity(context, (store) => store.markUntrusted(context.caller, hours * 3600));
}

/** Lists the marked callers for a person, after clearing the one that `clear` names. */
export function listUntrusted(context: RequestContext, { clear }: { clear?: string }): Promise<Result<MarkedCaller[]>> {
  return withActivity(context, async (store) => {
    const isUnknown = clear !== undefined && (await store.untrusted(clear)).length === 0;
    if (clear !== undefined) await store.clearUntrusted(clear);
    const data = (await store.untrusted()).map(({ caller, seconds }) => ({ caller, seconds: Math.ceil(seconds) }));
    return { ok: true, data, ...(isUnknown && { warnings: [`${clear} was not marked, so nothing was cleared.`] }) };
  });
}
