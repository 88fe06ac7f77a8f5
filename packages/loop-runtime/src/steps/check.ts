import { isDeepStrictEqual } from "node:util";
import type { ToolError } from "@toolrail/error-shape";
import { TRY_LATER } from "../agents/external.ts";
import type { Host } from "../host.ts";
import { shorten } from "../processes/output.ts";
import { MINUTE } from "../rules/budget.ts";
import type { CheckResult, CheckStep, Fact } from "../rules/events.ts";
import type { CallCheck, CommandCheck } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { some } from "../rules/text.ts";
import { labelOf } from "../views/describe.ts";
import { digest } from "../workspace/files.ts";
import { countTests, signatureOf } from "./check-output.ts";
import { inCleanCheckout } from "./clean-checkout.ts";
import { type StepContext, type StepOptions, workspaceEnv } from "./context.ts";
import type { SetupFailure } from "./files.ts";
import { findMissingFiles } from "./missing-files.ts";
import { cleaned, shell, type TimeLimit, withDeadline } from "./shell.ts";
import { findLostTests, readTests, requiredNames } from "./test-names.ts";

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
  step: CheckStep,
  options: StepOptions,
): Promise<Fact> {
  if (step.clean) return checkCleanCheckout(context, state, step, options);
  const { run, snapshot } = state;
  const checked = await runChecks(context, state, step, options);
  if (!snapshot || !run.origin) return { type: "checked", ...checked };
  await context.workspace.discard(snapshot);
  const isFirst = Object.keys(state.results).length === 0;
  const failures = checked.results.flatMap(({ status, output }) => (status === "failed" ? output : [])).join("\n");
  const missing = isFirst ? await findMissingFiles(run, context.workspace.directory, failures) : [];
  return { type: "checked", ...checked, where: "worktree", ...(missing.length > 0 && { missing }) };
}

/** Runs checks in a clean checkout of the state's snapshot. If `setup` fails there, so does every check. */
export function checkCommit(context: StepContext, state: RunState, step: CheckStep, options: StepOptions) {
  return inCleanCheckout(context, state, options, async (clean, outside, failure) => {
    const { results, reverted } = failure ? failAll(step, failure) : await runChecks(clean, state, step, options);
    const cause = context.mask(`, without the code outside the repository that the branch names: ${some(outside)}`);
    const explain = (result: CheckResult) =>
      result.status === "failed" && outside.length > 0 ? { ...result, summary: result.summary + cause } : result;
    return { results: results.map(explain), reverted };
  });
}

function failAll({ checks }: CheckStep, { summary, output }: SetupFailure) {
  const notRun = { status: "failed" as const, summary, output, signature: signatureOf(output) };
  return { results: checks.map(({ id, check }) => ({ ...notRun, id, label: labelOf(check) })), reverted: [] };
}

async function checkCleanCheckout(
  context: StepContext,
  state: RunState,
  step: CheckStep,
  options: StepOptions,
): Promise<Fact> {
  const checked = await checkCommit(context, state, step, options);
  const ignored = await context.workspace.newIgnored();
  const cause =
    "A clean checkout has only the committed files and what setup makes. It lacks changes to ignored files, such as " +
    `installed packages${ignored.length > 0 ? `, and these new ignored files: ${some(ignored, 20)}` : ""}.`;
  const explain = (result: CheckResult): CheckResult => ({
    ...result,
    summary: `passed in the worktree, but failed on a clean checkout of the branch (${result.summary})`,
    output: `${context.mask(cause)}\n\n${result.output}`,
    overruled: true,
    not_run: undefined,
  });
  const results = checked.results.map((result) => (result.status === "failed" ? explain(result) : result));
  return { type: "checked", results, reverted: checked.reverted, where: "clean" };
}

async function runChecks(
  context: StepContext,
  state: RunState,
  { checks }: CheckStep,
  { signal, onProgress }: StepOptions,
) {
  const ms = state.limits.check_minutes * MINUTE;
  const results: CheckResult[] = [];
  for (const { id, check } of checks) {
    const label = labelOf(check);
    onProgress({ activity: label });
    const finding =
      "run" in check
        ? await runCommandCheck(context, state, { id, check }, { ms, signal })
        : (await withDeadline(ms, signal, (deadline) => runCallCheck(context.host, check, deadline))).value;
    signal.throwIfAborted();
    const output = shorten(cleaned(context, finding.output), finding.status === "passed" ? KEPT.passed : KEPT.unmet);
    results.push({ ...finding, id, label, summary: cleaned(context, finding.summary), output });
  }
  // The agent's code runs in the checks, and can rewrite a test from there.
  const reverted = context.guard.restore(`${state.attempts}-checks`).slice(0, 50);
  return { results, reverted };
}

async function runCommandCheck(
  context: StepContext,
  state: RunState,
  { id, check }: { id: string; check: CommandCheck },
  limit: TimeLimit,
): Promise<Finding> {
  // By default pytest names only the tests that fail. The names of the rest are compared, and not shown.
  const env = { ...workspaceEnv(context), PYTEST_ADDOPTS: `${context.env.PYTEST_ADDOPTS ?? ""} -rpfE` };
  const { code, started, summary, ...printed } = await shell(context, check.run, { ...limit, env });
  const output = printed.output.replace(/^PASSED \S+::.*\n/gm, "");
  const statuses: Record<number, Finding["status"]> = { 0: "passed", [TRY_LATER]: "pending" };
  const shellError = SHELL_ERRORS[code ?? 0];
  const total = check.allow_fewer_tests ? undefined : countTests(printed.unmasked);
  const result: Finding = {
    status: started ? (statuses[code ?? 1] ?? "failed") : "unusable",
    summary: shellError ? `${summary}, ${shellError}` : summary,
    ...(shellError && { not_run: true }),
    output,
    signature: code === 0 ? "" : `${code} ${signatureOf(output)}`,
    tests: total,
  };
  if (total === undefined) return result;

  const { directory } = context.workspace;
  const tests = readTests(printed.unmasked, directory).map((test) => ({ ...test, name: context.mask(test.name) }));
  if (!(id in state.results)) return { ...result, names: requiredNames(tests) };
  const required = state.first_names?.[id];
  const lost = code === 0 && required && findLostTests({ tests, total, required, directory });
  return lost ? { ...result, status: "failed", summary: lost, signature: digest(lost), overruled: true } : result;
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
