import { type Failure, failure, toFailure } from "@toolrail/error-shape";
import { SandboxError } from "@toolrail/sandbox";
import type { Outcome, Reply } from "@toolrail/schema-core";
import { CHECK_FIRST, jsonBytes, withWarning } from "@toolrail/schema-core/calls";
import type { Trip } from "./courier.ts";
import type { Ending } from "./hooks.ts";

const MAX_UPSTREAM_BYTES = 4096;

/** What a call comes to. Whatever its hooks say, what its writes did is judged by the API's own replies. */
export function conclude(ending: Ending | Failure, trips: Trip[], isRead: boolean): Outcome {
  const writes = trips.filter(({ isWrite }) => isWrite).map(({ outcome }) => outcome);
  const outcomes = trips.map(({ outcome }) => outcome);
  const settled = "outcome" in ending ? ending.outcome : ending;

  if ("data" in settled || ("ok" in settled && settled.ok)) {
    const failedWrite = writes.find((write) => !write.ok);
    if (failedWrite && !writes.some(({ ok }) => ok)) return failed(failedWrite, writes);
    return succeeded("ok" in settled ? settled : ownReply(settled.data, outcomes), outcomes, Boolean(failedWrite));
  }
  const fault = "messages" in settled ? reported(settled.messages, outcomes) : settled;
  return isRead ? { delivery: outcomes.length > 0 ? "unknown" : "not_sent", ...fault } : failed(fault, writes);
}

/** Whatever was thrown during a call. A handler that throws after a failed request most likely threw because of it. */
export function toFault(thrown: unknown, trips: Trip[]): Failure {
  if (!(thrown instanceof SandboxError)) return toFailure(thrown);
  const last = trips.at(-1)?.outcome;
  if (thrown.thrown !== undefined && last && !last.ok) return last;
  const place = thrown.line ? ` at line ${thrown.line}` : "";
  return failure(
    "HANDLER_FAILED",
    `The schema's handler ${thrown.message}${place}`,
    "Check the arguments against the tool's example. If they are right, tell a person, and use another tool.",
    thrown.thrown === undefined ? {} : { upstream: thrown.thrown },
  );
}

function ownReply(data: unknown, outcomes: Outcome[]): Reply {
  const last = outcomes.findLast((outcome) => outcome.ok);
  return {
    ok: true,
    status: last?.status ?? 200,
    ...(data !== undefined && { data }),
    ...(last?.warnings && { warnings: last.warnings }),
  };
}

/** A handler can carry on past a failed request, and its result would then look whole. */
function succeeded(reply: Reply, outcomes: Outcome[], hasFailedWrite: boolean): Reply {
  const first = outcomes.find((outcome) => !outcome.ok);
  const partial = outcomes.find((outcome) => outcome.ok && outcome.partial) as Reply | undefined;
  if (!first) return partial ? { ...reply, partial: true, warnings: partial.warnings } : reply;
  const which = hasFailedWrite ? "only some of its writes succeeded" : "one of its requests failed";
  const warning = `The handler gave this result although ${which}: ${first.error.message}`;
  return withWarning(hasFailedWrite ? { ...reply, partial: true } : reply, warning);
}

function reported(messages: unknown, outcomes: Outcome[]): Failure {
  const last = outcomes.at(-1);
  if (last && !last.ok) return last;
  const upstream = jsonBytes(messages) > MAX_UPSTREAM_BYTES ? JSON.stringify(messages).slice(0, 1000) : messages;
  const nextStep = "Read upstream, and change the arguments if they are the cause.";
  return failure("UPSTREAM_ERROR", "The schema's handler says that the call failed", nextStep, { upstream });
}

/** `delivery` speaks of the writes: one whose look-up failed first was not sent. */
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
