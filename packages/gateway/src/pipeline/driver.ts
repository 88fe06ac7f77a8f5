import { type Failure, failure } from "@toolrail/error-shape";
import type { Ledger, Session, Written } from "@toolrail/idempotency";
import type { Effect } from "@toolrail/schema-core";
import { cutToSize } from "../present/cut.ts";
import type { SecretTracker } from "../secrets/tracker.ts";
import type { CallRequest, Question, Success } from "../types.ts";
import { requireApproval } from "./authorize.ts";
import { runCall } from "./call.ts";
import { duplicateRule } from "./duplicates.ts";
import { orThrow } from "./execute.ts";
import { findTool } from "./find-tool.ts";
import { openLedger } from "./ledger.ts";
import type { RequestContext, WholeResult } from "./types.ts";

type RunOptions = {
  /** An earlier result's `next_page`. It is trusted, so it must never come from a model. */
  page?: unknown;
  /** Takes the call's write in place of the ledger, to make it in a session. */
  write?: Session["write"];
  /** Is asked in place of a person, in a dry run too. It throws to hold the call back. */
  approve?(question: Question): Promise<void>;
};

/** The pipeline of one request, for code that chooses each call from the results of the earlier ones. */
export type Pipeline = Pick<RequestContext, "caller" | "signal"> & {
  secrets: SecretTracker;
  /** Runs one call with every check, and returns its whole result. */
  run(request: Omit<CallRequest, "select">, options?: RunOptions): Promise<WholeResult>;
  /** A tool's effect, or undefined if the caller has no such tool. */
  effect(tool: string): Promise<Effect | undefined>;
  /** Puts one question about many calls to a person. Throws `CONFIRMATION_REQUIRED` unless they allow it. */
  approve(name: string, question: Question): Promise<void>;
  /** Runs `work` in a ledger session of the caller, whose writes share one key and one `write_id`. */
  session<Result>(
    request: Omit<Parameters<Ledger["session"]>[0], "caller" | "refuse_duplicate">,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result | Written | Failure>;
  /** Cuts a result to the size that a model is shown, with a `next` token for the rest. */
  present(result: Success): Promise<Success>;
};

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
