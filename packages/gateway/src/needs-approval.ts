import { ToolrailError } from "@toolrail/error-shape";
import { withReadOnlyLedger } from "./fallbacks.ts";
import { findJobKey } from "./job-keys.ts";
import { batch } from "./pipeline/batch.ts";
import { call } from "./pipeline/call.ts";
import type { RequestContext } from "./pipeline/types.ts";
import { needsConfirmation } from "./policy.ts";
import { maskQuestion } from "./secrets/stores.ts";
import type { BatchRequest, CallRequest, Question, ScriptRequest } from "./types.ts";
import { type UndoRequest, undo } from "./undo/since.ts";

/** A request to one of the gateway's methods, under that method's name. */
export type AnyRequest =
  { call: CallRequest } | { batch: BatchRequest } | { run: ScriptRequest } | { undo: string | UndoRequest };

/**
 * Finds the question that a request would put to a person. It may read, but it writes nothing and queues no approval. A
 * request that is invalid, or that the ledger would answer, asks nobody.
 */
export async function findQuestion(given: RequestContext, request: AnyRequest): Promise<Question | undefined> {
  const questions: Question[] = [];
  const approve = async (question: Question) => {
    questions.push(question);
    throw new ToolrailError("CONFIRMATION_REQUIRED", "It needs a person", "Ask one.");
  };
  const context = withReadOnlyLedger({ ...given, approve });
  // Middleware would report a call that was never made. A script's reads are made, so they keep it.
  const unobserved = { ...context, middleware: [] };

  if ("undo" in request) await undo(unobserved, withEveryWrite(request.undo));
  else {
    const keyed = "call" in request ? request.call : "batch" in request ? request.batch : request.run;
    const earlier = await findEarlier(context, keyed);
    if (keyed.dry_run || (earlier && earlier.state !== "stopped")) return undefined;
    if ("call" in request) await call(unobserved, { ...request.call, dry_run: true });
    else if ("batch" in request) await batch(unobserved, { ...request.batch, dry_run: true });
    else questions.push(...(await previewScript(given, request.run, earlier !== undefined)));
  }
  const [first] = questions;
  if (!first) return undefined;
  const warnings = [...new Set(questions.flatMap((each) => each.warnings ?? []))];
  const calls = questions.flatMap((each) => each.calls);
  return maskQuestion(context.secrets, {
    ...first,
    ...questions.find((each) => each.other_tools),
    calls,
    ...(warnings.length > 0 && { warnings }),
  });
}

/** An undo of many writes would otherwise stop at the first, which the read-only ledger refuses. */
const withEveryWrite = (request: string | UndoRequest) =>
  typeof request === "object" && request.since !== undefined ? { ...request, partial: true } : request;

async function findEarlier(context: RequestContext, request: CallRequest | BatchRequest | ScriptRequest) {
  const { job, caller, stores } = context;
  if (job) return (await findJobKey(context, job, request))?.record;
  return request.idempotency_key ? stores.ledger.getByKey(caller, request.idempotency_key) : undefined;
}

/** A dry run shows only the calls that do not depend on a write's reply, so the others are reported as warnings. */
async function previewScript(context: RequestContext, request: ScriptRequest, isStopped: boolean): Promise<Question[]> {
  const questions: Question[] = [];
  const named: string[] = [];
  await context.runScript(withReadOnlyLedger(context), { ...request, dry_run: true }, (pipeline) => ({
    ...pipeline,
    effect(tool) {
      named.push(tool);
      return pipeline.effect(tool);
    },
    run(step, options) {
      const approve = async (question: Question) => {
        questions.push(question);
        await options?.approve?.(question);
      };
      return pipeline.run(step, { ...options, approve });
    },
  }));

  const others = new Set<string>();
  for (const name of new Set(named)) {
    const tool = await context.catalog.lookup(name);
    const shown = questions.filter(({ calls }) => calls[0]?.tool === tool?.name).length;
    if (tool && needsConfirmation(context.policies, tool) && shown < named.filter((each) => each === name).length)
      others.add(tool.name);
  }
  // A script that has stopped for a person goes on with calls that a dry run from its start does not reach.
  // If it corrected another script, it has no record under its own key, and is known by its code.
  for (const { question } of await context.stores.approvals.pending(undefined, context.caller)) {
    const isOwn = question.script && (isStopped || question.script.code === request.code);
    if (isOwn) for (const { tool } of question.calls) others.add(tool);
  }
  const other_tools = [...others];
  const warnings = other_tools.map(
    (tool) => `The script may also call ${tool}, with arguments that are not known yet.`,
  );
  return others.size > 0 ? [...questions, { calls: [], warnings, other_tools }] : questions;
}
