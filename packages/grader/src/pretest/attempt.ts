import { isRecord, type ToolError } from "@toolrail/error-shape";
import { type Args, isHttp, type Tool } from "@toolrail/schema-core";
import { jsonBytes } from "@toolrail/schema-core/calls";
import { fieldsHash, replyFindings } from "../replies/findings.ts";
import { classifyReply } from "../replies/read.ts";
import type { Attempt, Code, Verdict } from "./outcomes.ts";
import type { Timed } from "./rate-limit.ts";
import { toRefusal } from "./run.ts";

/** Arguments to try, and where each came from. Only an author's example is expected to return data. */
export type Trial = { args: Args; origins: Record<string, string>; isExample: boolean };

const BY_ERROR: Record<string, Code> = {
  RATE_LIMITED: "RATE_LIMITED",
  CONFIRMATION_REQUIRED: "UNCONFIRMED",
  CANCELLED: "CANCELLED",
  INVALID_CREDENTIAL: "NO_CREDENTIAL",
  TIMEOUT: "TIMEOUT",
  REPLY_TOO_LARGE: "REPLY_TOO_LARGE",
};
const BY_STATUS: Record<number, Code> = {
  401: "NO_CREDENTIAL",
  402: "FORBIDDEN",
  403: "FORBIDDEN",
  407: "NO_CREDENTIAL",
};
/** Without a status, these mean that no request went out. */
const UNSENT: Code[] = ["DISABLED", "UNCONFIRMED", "CANCELLED", "RATE_LIMITED"];

export function examplesOf({ examples = [] }: Tool): Trial[] {
  return examples.map((args, index) => ({
    args,
    origins: Object.fromEntries(Object.keys(args).map((name) => [name, `example ${index + 1}`])),
    isExample: true,
  }));
}

/** Classifies the result of one call. Only `data` holds anything that the API sent. */
export function toAttempt(tool: Tool, trial: Trial, { result, duration_ms }: Timed): Attempt {
  if (!result.ok) {
    // A tool made of steps fails with the error of one of them.
    const error = isRecord(result.error.cause) ? (result.error.cause as ToolError) : result.error;
    const verdict = toRefusal(error) ?? classifyError(tool, error, trial);
    const isSent = error.status !== undefined || !UNSENT.includes(verdict.code);
    const call = { arguments: trial.origins, code: verdict.code, status: error.status, duration_ms };
    return { ...verdict, ...(isSent && error.code !== "INVALID_ARGUMENT" && { call }) };
  }
  const { status, media_type, data } = result;
  const content = classifyReply(tool, trial.args, result);
  const code = content === "EMPTY_REPLY" && !trial.isExample ? "NO_DATA" : content;
  const call = { arguments: trial.origins, code, status, media_type, bytes: jsonBytes(data), duration_ms };
  if (code !== "DATA") return { code, call };
  return { code, call, data, findings: replyFindings(tool, data), fields_hash: fieldsHash(data) };
}

function classifyError(tool: Tool, error: ToolError, trial: Trial): Verdict {
  const { code, status, message } = error;
  if (code === "INVALID_ARGUMENT") return { code: trial.isExample ? "INVALID_EXAMPLE" : "ARGUMENTS_REFUSED" };
  const detail = status === undefined ? undefined : `status ${status}`;
  const known = BY_ERROR[code] ?? BY_STATUS[status ?? 0];
  if (known) return { code: known, detail };
  if (status !== undefined && status < 300 && error.upstream !== undefined) return { code: "ERROR_BODY" };
  if (status === 503 && error.retry_after_seconds !== undefined) return { code: "RATE_LIMITED", detail };
  if (status === undefined && error.upstream === undefined) {
    return { code: "NO_ANSWER", detail: isHttp(tool) && code === "UPSTREAM_ERROR" ? message : code };
  }
  return { code: mayBeWrongArguments(status, trial) ? "ARGUMENTS_REFUSED" : "ERROR_STATUS", detail };
}

/** Whether other arguments might have succeeded. If the call had none, "not found" is about the tool itself. */
function mayBeWrongArguments(status: number | undefined, { args, isExample }: Trial): boolean {
  if (isExample) return false;
  if (status === undefined || status === 400 || status === 422) return true;
  return status >= 400 && status < 500 && Object.keys(args).length > 0;
}
