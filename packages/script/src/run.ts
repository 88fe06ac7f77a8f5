import { type Failure, type ToolError, toFailure } from "@toolrail/error-shape";
import type { Pipeline, Result, ScriptRequest, Success } from "@toolrail/gateway";
import type { Session, Stopped } from "@toolrail/idempotency";
import { type Attempt, runAttempt } from "./attempt.ts";
import { newStart, openJournal } from "./journal.ts";
import { preview } from "./preview.ts";
import { type Source, trackSource } from "./source.ts";

type Output = Pick<Success, "data" | "logs" | "warnings">;

/**
 * Runs a script through a gateway's pipeline. Pass it to `createGateway` as `runScript`.
 *
 * @example
 * const gateway = createGateway({ catalog, executors, runScript });
 * await gateway.run({ code: 'return (await call("shop_listOrders")).length' });
 */
export async function runScript(pipeline: Pipeline, request: ScriptRequest): Promise<Result> {
  if (request.dry_run) return dryRun(pipeline, request.code);
  const source = trackSource(request.code, pipeline.secrets);
  // The code is stored when an attempt ends, since its calls show which of its values are secrets.
  const named = { tool: "run", args: { script: source.hash }, shown: () => ({ code: source.masked() }) };
  const send = (key: string | undefined, sent: ScriptRequest) =>
    pipeline.session({ ...named, key }, (session) => runInSession(pipeline, sent, session, source));
  const first = await send(request.idempotency_key, request);
  const corrected = first.ok ? undefined : (first.error.stopped_id as string | undefined);
  const result = corrected ? await send(corrected, { ...request, idempotency_key: undefined }) : first;
  if (!result.ok) return result;
  const { data: output, ...fields } = result;
  return pipeline.present({ ...fields, ...(output as Output) });
}

async function runInSession(
  pipeline: Pipeline,
  request: ScriptRequest,
  session: Session,
  source: Source,
): Promise<Result> {
  const { secrets } = pipeline;
  const journal = openJournal(session, source.hash, secrets);
  const attempt = { pipeline, request, session, journal, source };
  const { value, error, logs, warnings } = await runAttempt(attempt);
  if (!error) warnings.unshift(...describeEarlierWrites(attempt));
  const notes = { ...(logs.length > 0 && { logs: secrets.mask(logs) }), ...(warnings.length > 0 && { warnings }) };

  async function stop(cause: ToolError): Promise<Failure> {
    const masked = secrets.mask(cause);
    const isWaiting = cause.approval_id !== undefined;
    const rollBack = request.atomic === true && !isWaiting;
    const stopped = await session.stop(masked.message, { keep: isWaiting, rollBack });
    const message =
      rollBack && !stopped ? `${masked.message}. Nothing of the run is left, so use a new key` : masked.message;
    return {
      ok: false,
      error: { ...masked, message, ...notes, ...(stopped && describeStop(masked, stopped, rollBack)) },
    };
  }

  if (error) return stop(error);
  const data: Output = { ...(value !== undefined && { data: value }), ...notes };
  return session.finish(data).then(
    (written) => written ?? { ok: true, data },
    (thrown) => stop(toFailure(thrown).error),
  );
}

/** What a caller could not know otherwise: that a run with no key was not a new one, and what its correction left behind. */
function describeEarlierWrites({ request, session, journal }: Attempt): string[] {
  const began = new Date(journal.start.now).toISOString();
  const unused = Object.entries(session.unused()).map(([tool, count]) => `${count} ${tool}`);
  return [
    request.idempotency_key === undefined &&
      journal.replayed() > 0 &&
      `This continued an unfinished run that began at ${began}. Writes replayed, and not sent again: ${journal.replayed()}. To send them again, use a new key, such as repeat-2.`,
    unused.length > 0 &&
      `These writes of an earlier attempt still stand, although this script did not make them: ${unused.join(", ")}.`,
  ].filter((warning) => warning !== false);
}

function describeStop(error: ToolError, { write_id, standing, warnings }: Stopped, wasRolledBack: boolean) {
  const fields = { write_id, standing, ...(warnings.length > 0 && { warnings }) };
  if (error.approval_id) {
    const message = "The script waits for a person to confirm its next calls. standing has the writes made so far";
    return { ...fields, message };
  }
  const next_step =
    wasRolledBack && error.code !== "OUTCOME_UNKNOWN"
      ? "The writes in standing could not be rolled back. Tell a person."
      : `${error.next_step} The writes in standing were made. With idempotency_key ${write_id}, a script goes on without repeating them; undo ${write_id} reverses them.`;
  return { ...fields, next_step, safe_to_retry: false };
}

async function dryRun(pipeline: Pipeline, code: string): Promise<Result> {
  const { secrets } = pipeline;
  const { value, error, logs, planned } = await preview(pipeline, code, newStart());
  const writes = secrets.mask(
    planned.map(({ tool, args, held }) => ({ tool, args, ...(held && { needs_approval: true }) })),
  );
  const notes = logs.length > 0 && { logs: secrets.mask(logs) };
  if (error && writes.length === 0) return { ok: false, error: { ...secrets.mask(error), ...notes } };
  // The script may have failed only because its writes gave no real replies.
  const warnings = error && { warnings: [`The list may be incomplete. ${secrets.mask(error.message)}`] };
  return pipeline.present({ ok: true, dry_run: true, data: { writes, returned: value }, ...notes, ...warnings });
}
