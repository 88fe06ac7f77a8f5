import { type Failure, failure, toFailure } from "@toolrail/error-shape";
import { SandboxError } from "@toolrail/sandbox";
import type { Outcome, Reply } from "@toolrail/schema-core";
import { CHECK_FIRST, jsonBytes, withWarning } from "@toolrail/schema-core/calls";
import type { SentRequest } from "./fetch-proxy.ts";
import type { HookResult } from "./hooks.ts";

const MAX_UPSTREAM_BYTES = 4096;

/** Decides a call's outcome. The API's own replies determine whether a write happened, whatever the hooks say. */
export function decideOutcome(hookResult: HookResult | Failure, requests: SentRequest[], isRead: boolean): Outcome {
  const writes = requests.filter(({ isWrite }) => isWrite).map(({ outcome }) => outcome);
  const outcomes = requests.map(({ outcome }) => outcome);
  const settled = "outcome" in hookResult ? hookResult.outcome : hookResult;

  if ("data" in settled || ("ok" in settled && settled.ok)) {
    const failedWrite = writes.find((write) => !write.ok);
    if (failedWrite && !writes.some(({ ok }) => ok)) return failed(failedWrite, writes);
    return succeeded("ok" in settled ? settled : handlerReply(settled.data, outcomes), outcomes, Boolean(failedWrite));
  }
  const problem = "messages" in settled ? reportedFailure(settled.messages, outcomes) : settled;
  return isRead ? { delivery: outcomes.length > 0 ? "unknown" : "not_sent", ...problem } : failed(problem, writes);
}

/** Converts a thrown error to a failure. If a handler throws after a failed request, that request is reported. */
export function thrownToFailure(thrown: unknown, requests: SentRequest[]): Failure {
  if (!(thrown instanceof SandboxError)) return toFailure(thrown);
  const last = requests.at(-1)?.outcome;
  if (thrown.thrown !== undefined && last && !last.ok) return last;
  const place = thrown.line ? ` at line ${thrown.line}` : "";
  return failure(
    "HANDLER_FAILED",
    `The schema's handler ${thrown.message}${place}`,
    "Check the arguments against the tool's example. If they are right, tell a person, and use another tool.",
    thrown.thrown === undefined ? {} : { upstream: thrown.thrown },
  );
}

function handlerReply(data: unknown, outcomes: Outcome[]): Reply {
  const last = outcomes.findLast((outcome) => outcome.ok);
  return {
    ok: true,
    status: last?.status ?? 200,
    ...(data !== undefined && { data }),
    ...(last?.warnings && { warnings: last.warnings }),
  };
}

/** Adds a warning if the handler ignored a failed request, because its result would otherwise look complete. */
function succeeded(reply: Reply, outcomes: Outcome[], hasFailedWrite: boolean): Reply {
  const first = outcomes.find((outcome) => !outcome.ok);
  const partial = outcomes.find((outcome) => outcome.ok && outcome.partial) as Reply | undefined;
  if (!first) return partial ? { ...reply, partial: true, warnings: partial.warnings } : reply;
  const which = hasFailedWrite ? "only some of its writes succeeded" : "one of its requests failed";
  const warning = `The handler gave this result although ${which}: ${first.error.message}`;
  return withWarning(hasFailedWrite ? { ...reply, partial: true } : reply, warning);
}

function reportedFailure(messages: unknown, outcomes: Outcome[]): Failure {
  const last = outcomes.at(-1);
  if (last && !last.ok) return last;
  const upstream = jsonBytes(messages) > MAX_UPSTREAM_BYTES ? JSON.stringify(messages).slice(0, 1000) : messages;
  const nextStep = "Read upstream, and change the arguments if they are the cause.";
  return failure("UPSTREAM_ERROR", "The schema's handler says that the call failed", nextStep, { upstream });
}

/** Builds a failure whose `delivery` describes the writes only. If a lookup failed first, no write was sent. */
function failed({ error }: Failure, writes: Outcome[]): Outcome {
  if (writes.some((write) => write.ok || write.delivery === "unknown")) {
    const message = writes.some(({ ok }) => ok)
      ? `${error.message}, after the API had accepted a write`
      : error.message;
    return {
      ok: false,
      error: { ...error, message, safe_to_retry: false, next_step: CHECK_FIRST },
      delivery: "unknown",
    };
  }
  const isRefused = writes.some((write) => !write.ok && write.delivery === "refused");
  return { ok: false, error, delivery: isRefused ? "refused" : "not_sent" };
}
