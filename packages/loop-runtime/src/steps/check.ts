import { TRY_LATER } from "../agents/external.ts";
import { shorten } from "../processes/output.ts";
import { MINUTE } from "../rules/budget.ts";
import type { CheckResult, Fact } from "../rules/events.ts";
import type { Check, CommandCheck } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { labelOf } from "../views/describe.ts";
import { type Finding, runCallCheck } from "./call-check.ts";
import { countTests, signatureOf } from "./check-output.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { cleaned, shell, type TimeLimit, withDeadline } from "./shell.ts";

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
