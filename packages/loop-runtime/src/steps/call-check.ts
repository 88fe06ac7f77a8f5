import { isDeepStrictEqual } from "node:util";
import type { ToolError } from "@toolrail/error-shape";
import type { Host } from "../host.ts";
import { shorten } from "../processes/output.ts";
import type { CheckResult } from "../rules/events.ts";
import type { CallCheck } from "../rules/loop.ts";
import { digest } from "../workspace/files.ts";

export type Finding = Omit<CheckResult, "id" | "label">;

const finding = (status: Finding["status"], summary: string, seen: unknown): Finding => {
  const output = seen === undefined ? "" : JSON.stringify(seen, null, 2);
  return { status, summary, output, signature: digest(summary + output) };
};

export async function runCallCheck(host: Host, check: CallCheck, signal: AbortSignal): Promise<Finding> {
  if (!host.read) return finding("unusable", "this runner has no catalog", undefined);
  const reply = await host.read({ tool: check.call, args: check.args, select: check.select }, signal);
  if (!reply.ok) {
    const isExpected = check.expect === undefined && reply.error.status === check.status;
    return isExpected ? finding("passed", `answered ${check.status}`, undefined) : ofError(reply.error);
  }
  if (check.status !== undefined && reply.status !== check.status) {
    return finding("failed", `answered ${reply.status}, not ${check.status}`, reply.data);
  }
  if (check.expect === undefined) return finding("passed", `answered ${reply.status}`, undefined);
  const value = reply.data ?? null;
  const gave = `gave ${shorten(JSON.stringify(value), 200).replaceAll("\n", " ")}`;
  if (!isDeepStrictEqual(value, check.expect)) return finding("failed", gave, value);
  // The next page may say otherwise.
  if (reply.next) return finding("unusable", "its reply has more than one page; narrow it with args", value);
  return finding("passed", gave, value);
}

/**
 * Classifies a call's error. A busy or unreachable API is `pending`, an error that the agent could fix is `failed`, and
 * any other is `unusable`.
 */
function ofError({ code, message, status = 0, upstream, retry_after_seconds }: ToolError): Finding {
  const isUnreachable = (code === "UPSTREAM_ERROR" && !status) || [502, 503, 504].includes(status);
  if (isUnreachable || ["RATE_LIMITED", "TIMEOUT", "CANCELLED"].includes(code)) {
    const retry_at = retry_after_seconds && Date.now() + retry_after_seconds * 1000;
    return { ...finding("pending", message, upstream), retry_at };
  }
  const isAnswer = status >= 400 && status !== 401 && status !== 403;
  return { ...finding(isAnswer ? "failed" : "unusable", message, upstream), signature: `${code} ${status}` };
}
