import { failure, toFailure } from "@toolrail/error-shape";
import type { InverseHandler, Standing } from "@toolrail/idempotency";
import { type Args, checkArguments, type Reply, type Tool } from "@toolrail/schema-core";
import { accountOf, serverOf } from "../account.ts";
import { orThrow, sendWrite } from "../steps/execute.ts";
import type { Scope } from "../types.ts";
import { asHttp } from "./body.ts";
import { type Call, sight, sightTwice, toolOf } from "./calls.ts";
import { contentOf, differences, isVeryObject } from "./objects.ts";
import type { Plan } from "./plan.ts";
import { assessDelete } from "./rest/impact.ts";
import { setBack } from "./set-back.ts";
import { standingOf } from "./standing.ts";

const refuse = (code: string, message: string) => orThrow(failure(code, message, "Tell a person."));

/** Checks and reverses any tool's write, from the plan that was stored with it. */
export function toolInverse(scope: Scope): InverseHandler<Plan> {
  /** The same address on another server is another object. */
  async function toolOnSameServer(call: Call): Promise<Tool> {
    const tool = await toolOf(scope, call);
    if (!call.account.startsWith(serverOf(tool)))
      refuse("NOT_UNDOABLE", `${tool.name} now calls another server than the write did`);
    return tool;
  }

  return {
    async inspect(plan, inspection) {
      if (!plan.read) return undefined;
      const tool = await toolOnSameServer(plan.read);
      // The ledger looks again for a missing object, but an update's is reported as changed.
      const { data, version } = await (plan.watched ? sightTwice : sight)(scope, plan.read);
      // Another credential may be another account's, which has its own object at this address, or none.
      const needsProof = inspection.purpose !== "after_undo" && accountOf(scope, tool) !== plan.read.account;
      if (needsProof && !isVeryObject(plan.left, data, {})) {
        refuse("NOT_UNDOABLE", "the object is gone, or hidden from the credential that is now set");
      }
      const standing = { ...(await standingOf(plan, data, inspection)), version };
      const isInDoubt = standing.state === "changed" && inspection.purpose === "before_undo" && !plan.watched;
      return isInDoubt ? withoutRestlessFields(standing, data, (await sight(scope, plan.read)).data) : standing;
    },

    async assess(plan, { write }) {
      if (plan.restore) return { warnings: plan.restore.doubtful?.map(notSetBack) };
      if (plan.call) await toolOnSameServer(plan.call);
      return assessDelete(scope, write, plan);
    },

    async run(plan, { write_id, version }) {
      const { call, restore, read } = plan;
      if (!call || restore?.fields.length === 0) return undefined;
      const tool = await toolOnSameServer(call);
      if (!read && accountOf(scope, tool) !== call.account)
        refuse(
          "NOT_UNDOABLE",
          `The credential has changed since the write, so ${tool.name} could reach another object`,
        );
      // The version is the read's, so it can vouch only for a request to the same address.
      const condition = !plan.is_loose && read && !version?.startsWith("W/") ? version : undefined;
      const send = (args: Args, isRepair = false) =>
        sendInverse(scope, tool, orThrow(checkArguments(tool, args)).args, write_id, isRepair ? undefined : condition);
      const look = read && (() => sightTwice(scope, read));
      const reply = await (restore && look
        ? setBack(asHttp(tool), call.args, restore, { look, send })
        : send(call.args));
      return reply.status === 202 ? { state: "reverting" } : undefined;
    },
  };
}

/** A step's inverse runs under what the policy grants to its task, however much later that is. */
export function withinItsTask(handlerFor: (task?: string) => InverseHandler<Plan>): InverseHandler<Plan> {
  return {
    inspect: async (plan, inspection) => handlerFor(plan.task).inspect?.(plan, inspection),
    assess: async (plan, context) => handlerFor(plan.task).assess?.(plan, context),
    run: (plan, context) => handlerFor(plan.task).run(plan, context),
  };
}

function notSetBack({ name, was }: { name: string; was?: unknown }): string {
  const old = JSON.stringify(was ?? null).slice(0, 200);
  return `${name} was left as it is. It changed from ${old} while the write ran, but the write did not send it, so that may be somebody else's change.`;
}

/** A field that differs between two reads in a row, such as a view count or a signed link, is nobody's edit. */
function withoutRestlessFields({ changes = {} }: Standing, first: unknown, second: unknown): Standing {
  const restless = second === undefined ? {} : differences(contentOf(first), contentOf(second));
  const real = Object.entries(changes).filter(([field]) => !(field in restless));
  return real.length > 0 ? { state: "changed", changes: Object.fromEntries(real) } : { state: "intact" };
}

async function sendInverse(
  scope: Scope,
  tool: Tool,
  args: Args,
  write_id: string,
  version: string | undefined,
): Promise<Reply> {
  const key = tool.idempotency && { [tool.idempotency.header]: `${write_id}_undo_${Date.now().toString(36)}` };
  try {
    return await sendWrite(scope, tool, args, { ...key, ...(version && { "if-match": version }) });
  } catch (error) {
    const { status } = toFailure(error).error;
    if (version && status === 412) refuse("UNDO_CONFLICT", "Somebody changed it just now.");
    // Some APIs refuse the condition itself.
    if (version && status === 400) return sendInverse(scope, tool, args, write_id, undefined);
    throw error;
  }
}
