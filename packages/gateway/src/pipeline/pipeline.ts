import { type Failure, failure, toFailure } from "@toolrail/error-shape";
import type { Reply } from "@toolrail/schema-core";
import { authorizePlan, reviewDryRun } from "../guards/review.ts";
import { hasAllowedInverse } from "../policy.ts";
import { openLedger } from "./ledger.ts";
import type { Authorize, Consent, Middleware, Plan, ToolCall, WholeResult, WritePlan } from "./types.ts";

/**
 * The pipeline that every call, batch and task goes through: middleware, then plan, authorize and run. `plan` checks the
 * request and sends nothing. If the request was not admitted, pass that failure instead, so that middleware sees it.
 */
export function runPipeline(call: ToolCall, plan: (() => Promise<Plan>) | Failure): Promise<WholeResult> {
  const { middleware, stages } = call.context;
  if (typeof plan !== "function") return runMiddleware(middleware, call, async () => plan);

  return runMiddleware([...middleware, ...stages.beforePlan], call, async () => {
    const consent: Consent = { approved: [] };
    call.context.consent = consent;
    const planned = await plan();
    consent.isContinuation = "read" in planned && !planned.approval;
    if (call.request.dry_run) await reviewDryRun(planned);
    if (call.request.dry_run) return { ok: true, dry_run: true, data: await planned.preview() };

    const authorize = authorizePlan(planned, call.tools);
    if ("write" in planned) return runWrite(planned, authorize);

    await authorize?.();
    return runMiddleware(stages.aroundRead, planned, async () => {
      const reply = await planned.read();
      return reply.ok
        ? Object.assign(toResult(reply), { next_page: reply.next_page })
        : { ok: false, error: reply.error };
    });
  });
}

/** Runs each middleware in order, and then `last`. If one throws, the middleware before it gets a failure from `next`. */
export function runMiddleware<Input>(
  middleware: readonly Middleware<Input>[],
  input: Input,
  last: () => Promise<WholeResult>,
): Promise<WholeResult> {
  async function runFrom(index: number): Promise<WholeResult> {
    const current = middleware[index];
    let rest: Promise<WholeResult> | undefined;
    const next = () => {
      rest = runFrom(index + 1);
      return rest;
    };
    try {
      // Middleware that only awaits `next`, as it would in Koa or Hono, must not lose the result of a write.
      return (await (current ? current(input, next) : last())) ?? rest ?? noResult();
    } catch (thrown) {
      return toFailure(thrown);
    }
  }
  return runFrom(0);
}

const noResult = () =>
  failure("INVALID_CONFIG", "A middleware neither returned a result nor called next", "Ask a person to fix it.");

/** The ledger looks up the key, has the write authorized, records it, sends it, and records the outcome. */
async function runWrite({ context, tools, write }: WritePlan, authorize: Authorize | undefined): Promise<WholeResult> {
  const written = await write(context.ledger ?? openLedger(context), authorize);
  if (!written.ok) return written;
  const { data: reply = {}, warnings = [], ...fields } = written;
  const result = { ...toResult({ ...reply, warnings: [...warnings, ...(reply.warnings ?? [])] }), ...fields };
  const isUndoForbidden =
    fields.undoable && !tools.every((tool) => tool.effect === "read" || hasAllowedInverse(context.policies, tool));
  return isUndoForbidden
    ? { ...result, undoable: false, not_undoable: "the policy does not allow its inverse" }
    : result;
}

function toResult({ status, data, content, media_type, location, job, warnings }: Partial<Reply>) {
  return {
    ok: true as const,
    ...(status !== undefined && { status }),
    ...(data !== undefined && { data }),
    ...(content && { content }),
    ...(media_type !== undefined && { media_type }),
    ...(location !== undefined && { location }),
    ...(job && { job }),
    ...(warnings?.length && { warnings }),
  };
}
