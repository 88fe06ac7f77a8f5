import { failure } from "@toolrail/error-shape";
import type { Outcome, Reply } from "../interfaces.ts";
import { CHECK_FIRST, withWarning } from "../outcomes.ts";
import type { Args, Tool } from "../tool.ts";
import { type AnsweredCall, detectError, type ReportedError, showsWork } from "./error-body.ts";
import { selectFrom } from "./select.ts";
import { shorten } from "./shorten.ts";

const RATE_LIMIT =
  /rate[ _-]?limit(?:ed|[ _-]?(?:exceeded|reached))|too[ _-]?many[ _-]?requests|"(?:status|code)":"?429\b/i;
/** The messages of a 5xx reply, after which a write may have happened. */
const SERVER_ERROR =
  /(?:internal|server|fatal|unknown|unexpected)[ _-]?(?:server[ _-]?)?error|timed?[ _-]?out|deadline|"internal"|-32603|"(?:status|status_?code|code)":"?5\d\d\b/i;

const PARTIAL_READ = "The reply reports errors beside its data, so the data may be incomplete.";
const PARTIAL_WRITE =
  "The reply reports errors beside its result, so only part of the write may have happened. Read the reply, and do not send the whole write again.";

/** What a body reports: by the tool's `fails_when` if it has one, and otherwise by its shape. Throws if that rule does. */
export function reportedError(body: unknown, call: AnsweredCall): ReportedError | undefined {
  const { fails_when: rule } = call.tool;
  if (rule === false || body === undefined) return undefined;
  if (rule === undefined) return detectError(body, call);
  return selectFrom(body, `!(${rule})`) ? undefined : "failed";
}

/** Turns a success whose body reports a failure into that failure, and marks one that reports a partial result. */
export function checkReply(tool: Tool, args: Args, outcome: Outcome): Outcome {
  if (!outcome.ok) return outcome;
  const isWrite = tool.effect !== "read";
  let reported: ReportedError | undefined;
  try {
    reported = reportedError(outcome.data, { tool, args, status: outcome.status });
  } catch (error) {
    const warning = `fails_when could not be applied to this reply: ${(error as Error).message.slice(0, 200)}`;
    return checkReply({ ...tool, fails_when: undefined }, args, withWarning(outcome, warning));
  }
  if (reported === "partial") return { ...withWarning(outcome, isWrite ? PARTIAL_WRITE : PARTIAL_READ), partial: true };
  return reported ? toFailure(outcome, args, isWrite) : outcome;
}

function toFailure({ status, data }: Reply, args: Args, isWrite: boolean): Outcome {
  const details = { status, upstream: shorten(data) };
  const message = `The API answered ${status}, but its reply reports a failure`;
  const text = JSON.stringify(details.upstream);
  if (isWrite && (typeof data === "string" || showsWork(data, args) || SERVER_ERROR.test(text))) {
    const uncertain = `${message}. Some or all of the write may have happened`;
    return {
      ...failure("UPSTREAM_ERROR", uncertain, CHECK_FIRST, { ...details, safe_to_retry: false }),
      delivery: "unknown",
    };
  }
  const failed = RATE_LIMIT.test(text)
    ? failure("RATE_LIMITED", `${message}: too many requests`, "Wait a little, then call again.", details)
    : failure("UPSTREAM_ERROR", message, "Deal with the cause that upstream gives, then call again.", details);
  return { ...failed, delivery: "refused" };
}
