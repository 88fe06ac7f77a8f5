import { isDeepStrictEqual } from "node:util";
import type { ToolError } from "@toolrail/error-shape";
import { TRY_LATER } from "../agents/external.ts";
import type { Host } from "../host.ts";
import { shorten } from "../processes/output.ts";
import { MINUTE } from "../rules/budget.ts";
import type { CheckResult, Fact } from "../rules/events.ts";
import type { CallCheck, Check, CommandCheck } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { labelOf } from "../views/describe.ts";
import { digest } from "../workspace/files.ts";
import { countTests, signatureOf } from "./check-output.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { cleaned, shell, type TimeLimit, withDeadline } from "./shell.ts";

type Finding = Omit<CheckResult, "id" | "label">;

const finding = (status: Finding["status"], summary: string, seen: unknown): Finding => {
  const output = seen === undefined ? "" : JSON.stringify(seen, null, 2);
  return { status, summary, output, signature: digest(summary + output) };
};

const KEPT = { passed: 2000, unmet: 16_000 };

/** What POSIX has a shell mean by these statuses. */
const SHELL_ERRORS: Record<number, string> = { 126: "command not executable", 127: "command not found" };

/** Runs checks, then discards the files that they left, so that those are never mistaken for an agent's work. */
export async function check(
  context: StepContext,
  state: RunState,
  checks: { id: string; check: Check }[],
  { signal, onProgress }: StepOptions,
): Promise<Fact> {
  const ms = state.limits.check_minutes * MINUTE;
  const results: CheckResult[] = [];
  for (const { id, check } of checks) {
    const label = labelOf(check);
    onProgress({ activity: label });
    const finding =
      "run" in check
        ? await runCommandCheck(context, check, { ms, signal })
        : (await withDeadline(ms, signal, (deadline) => runCallCheck(context.host, check, deadline))).value;
    signal.throwIfAborted();
    const output = shorten(cleaned(context, finding.output), finding.status === "passed" ? KEPT.passed : KEPT.unmet);
    results.push({ ...finding, id, label, summary: cleaned(context, finding.summary), output });
  }
  // The agent's code runs in the checks, and can rewrite a test from there.
  const reverted = context.guard.restore(`${state.attempts}-checks`).slice(0, 50);
  if (state.snapshot && state.run.origin) await context.workspace.discard(state.snapshot);
  return { type: "checked", results, reverted };
}

async function runCommandCheck(context: StepContext, check: CommandCheck, limit: TimeLimit): Promise<Finding> {
  const { code, started, summary, output, unmasked } = await shell(context, check.run, limit);
  const statuses: Record<number, Finding["status"]> = { 0: "passed", [TRY_LATER]: "pending" };
  const shellError = SHELL_ERRORS[code ?? 0];
  return {
    status: started ? (statuses[code ?? 1] ?? "failed") : "unusable",
    summary: shellError ? `${summary}, ${shellError}` : summary,
    ...(shellError && { not_run: true }),
    output,
    signature: code === 0 ? "" : `${code} ${signatureOf(output)}`,
    tests: check.allow_fewer_tests ? undefined : countTests(unmasked),
  };
}

async function runCallCheck(host: Host, check: CallCheck, signal: AbortSignal): Promise<Finding> {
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
