import { failure } from "@toolrail/error-shape";
import type { Ledger } from "@toolrail/idempotency";
import { cutToSize } from "../present/cut.ts";
import { requireApproval } from "./authorize.ts";
import { runCall } from "./call.ts";
import { duplicateRule } from "./duplicates.ts";
import { orThrow } from "./execute.ts";
import { findTool } from "./find-tool.ts";
import { openLedger } from "./ledger.ts";
import type { Pipeline, RequestContext } from "./types.ts";

export function createPipeline(context: RequestContext): Pipeline {
  const { caller, signal, secrets } = context;
  return {
    ...{ caller, signal, secrets },
    async run(request, { page, write, approve } = {}) {
      // Each call has its own copy of the context, since middleware may change it.
      const own = { ...context, eventFields: {}, approve, ledger: write && { write, batch: refuseBatch } };
      return (await runCall(own, request, { page })).result;
    },
    async effect(name) {
      const found = await findTool(context, name);
      return found.ok ? found.tool.effect : undefined;
    },
    async approve(name, question) {
      const names = new Set(question.calls.map(({ tool }) => tool));
      const tools = await Promise.all([...names].map(async (tool) => orThrow(await findTool(context, tool)).tool));
      await requireApproval(context, { tools, question }, name);
    },
    session: (request, work) =>
      openLedger(context).session(
        { ...request, caller, refuse_duplicate: duplicateRule(context, [], request.key) },
        work,
      ),
    present: (result) => cutToSize(context, result),
  };
}

const refuseBatch: Ledger["batch"] = async ({ tool }) =>
  failure("TOOL_DISABLED", `${tool} writes in several steps, and cannot be part of a run`, "Call it by itself.");
