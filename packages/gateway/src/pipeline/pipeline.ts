import { type Failure, toFailure } from "@toolrail/error-shape";
import type { Reply } from "@toolrail/schema-core";
import { createAuthorizer } from "./authorize.ts";
import { hasAllowedInverse, openLedger } from "./ledger.ts";
import type { Authorize, Middleware, Plan, ToolCall, WholeResult, WritePlan } from "./types.ts";

/**
 * The pipeline that every call, batch and task goes through: middleware, then plan, authorize and run. `plan` checks the
 * request and sends nothing. If the request was not admitted, pass that failure instead, so that middleware sees it.
 */
export function runPipeline(call: ToolCall, plan: (() => Promise<Plan>) | Failure): Promise<WholeResult> {
  const { middleware, stages } = call.context;
  if (typeof plan !== "function") return runMiddleware(middleware, call, async () => plan);

  return runMiddleware([...middleware, ...stages.beforePlan], call, async () => {
    const planned = await plan();
    if (call.request.dry_run) return { ok: true, dry_run: true, data: await planned.preview() };

    const authorize = planned.approval && createAuthorizer(planned.context, planned.approval);
    if ("write" in planned) return runWrite(planned, authorize);

    await authorize?.();
    return runMiddleware(stages.aroundRead, planned, async () => {
      const reply = await planned.read();
      return reply.ok ? { ...toResult(reply), next_page: reply.next_page } : { ok: false, error: reply.error };
    });
  });
}

/** Runs each middleware in order, and then `last`. Whatever one throws reaches the one before it as a failure. */
export function runMiddleware<Seen>(
  middleware: readonly Middleware<Seen>[],
  call: Seen,
  last: () => Promise<WholeResult>,
): Promise<WholeResult> {
  async function runFrom(index: number): Promise<WholeResult> {
    const current = middleware[index];
    try {
      return await (current ? current(call, () => runFrom(index + 1)) : last());
    } catch (thrown) {
      return toFailure(thrown);
    }
  }
  return runFrom(0);
}

/** The ledger looks up the key, has the write authorized, records it, sends it, and records the outcome. */
async function runWrite({ context, tools, write }: WritePlan, authorize: Authorize | undefined): Promise<WholeResult> {
  const written = await write(openLedger(context), authorize);
  if (!written.ok) return written;
  const { data: reply = {}, warnings = [], ...fields } = written;
  const result = { ...toResult({ ...reply, warnings: [...warnings, ...(reply.warnings ?? [])] }), ...fields };
  const isUndoForbidden =
    fields.undoable && !tools.every((tool) => tool.effect === "read" || hasAllowedInverse(context, tool));
  return isUndoForbidden
    ? { ...result, undoable: false, not_undoable: "the policy does not allow its inverse" }
    : result;
}

function toResult({ status, data, content, media_type, warnings }: Partial<Reply>) {
  return {
    ok: true as const,
    ...(status !== undefined && { status }),
    ...(data !== undefined && { data }),
    ...(content && { content }),
    ...(media_type !== undefined && { media_type }),
    ...(warnings?.length && { warnings }),
  };
}
