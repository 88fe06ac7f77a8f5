import { failure, toFailure } from "@toolrail/error-shape";
import { type InverseHandler, SendError, type Standing } from "@toolrail/idempotency";
import { type Args, checkArguments, type Outcome, type Tool } from "@toolrail/schema-core";
import { diffFields, isSameObject, ownContent, type StoredCall, type UndoPlan } from "@toolrail/schema-core/undo";
import { accountHash, serverHash } from "../credentials.ts";
import { orThrow, sendWrite } from "../pipeline/execute.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { compareWithPlan } from "./compare.ts";
import { createUndoContext, loadRestoreRules, loadTool, loadUndoRules, refuse } from "./context.ts";

/** Checks and reverses any tool's write, from the plan that was stored with it. */
export function toolInverse(context: RequestContext): InverseHandler<UndoPlan> {
  const undo = createUndoContext(context);

  /** Refuses if the tool now calls another server, where the same address would be another object. */
  async function loadToolOnSameServer(call: StoredCall): Promise<Tool> {
    const tool = await loadTool(context, call);
    if (!call.account.startsWith(serverHash(tool))) refuse(`${tool.name} now calls another server than the write did`);
    return tool;
  }

  return {
    async inspect(plan, inspection) {
      if (!plan.read) return undefined;
      const tool = await loadToolOnSameServer(plan.read);
      // The ledger itself re-reads a missing object. An updated one that is missing counts as changed, so confirm that here.
      const { data, version } =
        (plan.members && (await (await loadUndoRules(context, tool))?.readMembers?.(undo, plan.read, plan.members))) ??
        (await undo.readBack(plan.read, { retryMissing: plan.watched !== undefined }));
      // A new credential may belong to another account, which has a different object at this address, or none.
      const needsProof =
        inspection.purpose !== "after_undo" && (await accountHash(context, tool)) !== plan.read.account;
      if (needsProof && !isSameObject(plan.left, data, {})) {
        refuse("the object is gone, or hidden from the credential that is now set");
      }
      const standing = { ...(await compareWithPlan(plan, data, inspection)), version };
      const isInDoubt = standing.state === "changed" && inspection.purpose === "before_undo" && !plan.watched;
      return isInDoubt ? withoutVolatileFields(standing, data, (await undo.readBack(plan.read)).data) : standing;
    },

    async assess(plan, { write }) {
      if (plan.restore) return { is_independent: true, warnings: plan.restore.doubtful?.map(notRestoredWarning) };
      const { call } = plan;
      if (!call) return undefined;
      const tool = await loadToolOnSameServer(call);
      return (await loadUndoRules(context, tool))?.assess?.(undo, tool, { ...plan, call }, write);
    },

    async run(plan, { write_id, version }) {
      const { call, more_calls = [], restore, read } = plan;
      if (!call || restore?.fields.length === 0) return undefined;
      const tool = await loadToolOnSameServer(call);
      if (!read && (await accountHash(context, tool)) !== call.account)
        refuse(`The credential has changed since the write, so ${tool.name} could reach another object`);
      // The version comes from the read, so it is valid only for an inverse with the same address. A weak ETag never matches.
      const condition = !plan.is_loose && read && !version?.startsWith("W/") ? version : undefined;
      const send = (args: Args, isRepair = false) =>
        sendInverse(context, tool, args, write_id, isRepair ? undefined : condition);
      const rules = restore && (await loadRestoreRules(context, tool));
      const reply = orThrow(
        await (rules && read ? rules.run(undo, tool, { call, read, restore, left: plan.left }, send) : send(call.args)),
      );
      for (const { args } of more_calls) orThrow(await send(args));
      return reply.status === 202 ? { state: "reverting" } : undefined;
    },
  };
}

/** Runs the inverse of a task's step with the permissions that the policy gives to that task. */
export function withinItsTask(handlerFor: (task?: string) => InverseHandler<UndoPlan>): InverseHandler<UndoPlan> {
  return {
    inspect: async (plan, inspection) => handlerFor(plan.task).inspect?.(plan, inspection),
    assess: async (plan, context) => handlerFor(plan.task).assess?.(plan, context),
    run: (plan, context) => handlerFor(plan.task).run(plan, context),
  };
}

function notRestoredWarning({ name, was }: { name: string; was?: unknown }): string {
  const old = JSON.stringify(was ?? null).slice(0, 200);
  return `${name} was left as it is. It changed from ${old} while the write ran, but the write did not send it, so that may be somebody else's change.`;
}

/** Ignores fields that differ between two reads in a row, such as a view count or a signed link. Nobody edited those. */
function withoutVolatileFields({ changes = {} }: Standing, first: unknown, second: unknown): Standing {
  const volatile = second === undefined ? {} : diffFields(ownContent(first), ownContent(second));
  const real = Object.entries(changes).filter(([field]) => !(field in volatile));
  return real.length > 0 ? { state: "changed", changes: Object.fromEntries(real) } : { state: "intact" };
}

async function sendInverse(
  context: RequestContext,
  tool: Tool,
  args: Args,
  write_id: string,
  version: string | undefined,
): Promise<Outcome> {
  const key = tool.idempotency && { [tool.idempotency.header]: `${write_id}_undo_${Date.now().toString(36)}` };
  try {
    const headers = { ...key, ...(version && { "if-match": version }) };
    // Documents seldom say that a field can be null, even when a read has just shown it so.
    return await sendWrite(
      { ...context, purpose: "inverse" },
      tool,
      orThrow(checkArguments(tool, args, (value) => value === null)).args,
      headers,
    );
  } catch (thrown) {
    const { error } = toFailure(thrown);
    if (version && error.status === 412)
      return { ...failure("UNDO_CONFLICT", "Somebody changed it just now.", "Tell a person."), delivery: "not_sent" };
    // Some APIs reject the condition itself.
    if (version && error.status === 400) return sendInverse(context, tool, args, write_id, undefined);
    return { ok: false, error, delivery: thrown instanceof SendError ? thrown.delivery : "unknown" };
  }
}
