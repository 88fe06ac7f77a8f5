import { resolve } from "node:path";
import { checkOptions, type Failure, failure, type OptionRules, ToolrailError, toFailure } from "@toolrail/error-shape";
import { matchesAny } from "@toolrail/gateway";
import { readDocument } from "@toolrail/schema-core";
import { formatProblem, requireWritable, writeOut } from "@toolrail/schema-core/files";
import type { Advice } from "../advice.ts";
import type { AgentDeps } from "../run/session.ts";
import { compare, readBaseline } from "./compare.ts";
import { checkEvalSet, type EvalSet, type Task } from "./format.ts";
import { buildReport, type EvalOptions, type EvalResult, type Report, type Trial } from "./report.ts";
import { runTrial } from "./trial.ts";

const OPTIONS: OptionRules<EvalOptions> = {
  signal: "object",
  confirm: "function",
  policy: "any",
  model: "string",
  only: "strings",
  repeat: "number",
  baseline: "string",
  out: "string",
  keep: "boolean",
  onStep: "function",
  onTrial: "function",
};

export async function evaluate(deps: AgentDeps, file: string, options: EvalOptions): Promise<EvalResult> {
  checkOptions(options, OPTIONS, "options");
  const { baseline, out, repeat = 1 } = options;
  // Validate all the input before any tokens are spent.
  const document = await readDocument(file);
  const set = await checkEvalSet(document);
  const earlier = baseline === undefined ? undefined : await readBaseline(baseline);
  const tasks = selectTasks(set, options, deps.advice);
  await checkNames(deps, tasks);
  if (out !== undefined) checkOutputFile(out, file);
  const model = await deps.model(options.model ?? set.model);

  const warned = new Set(document.warnings?.map(formatProblem));
  const repeated = tasks.flatMap((task) => Array<Task>(repeat).fill(task));
  const { trials, broken } = await runTrials(deps, { ...set, tasks: repeated }, options, warned);

  const warnings = () => warned.size > 0 && { warnings: [...warned] };
  // A partial report is never written or compared, because as a baseline it would hide the missing tasks.
  if (broken) return { ...broken, ...(trials.length > 0 && { data: buildReport(model.id, trials) }), ...warnings() };
  const known = set.tasks.map(({ name }) => name);
  const data = { ...buildReport(model.id, trials), ...(earlier && compare(earlier, trials, known)) };
  const failed = evalFailure(data, new Set(earlier?.map(({ name }) => name)), deps.advice);
  // Replacing the baseline would hide this run's regressions, or drop the tasks that were not run.
  const isBaseline = baseline !== undefined && resolve(baseline) === resolve(out ?? "");
  const keepReason = (failed && "this run failed") || (tasks.length < set.tasks.length && "only some tasks were run");
  const keepsBaseline = isBaseline && keepReason;
  if (keepsBaseline) warned.add(`${baseline} was not replaced, since ${keepReason}`);
  const unsaved = out === undefined || keepsBaseline ? undefined : saveReport(out, data);
  return { ...(unsaved ?? failed ?? { ok: true }), data, ...warnings() };
}

/** Runs the tasks in order. It stops at the first one that cannot be scored, for example because of an outage. */
async function runTrials(
  deps: AgentDeps,
  set: EvalSet,
  options: EvalOptions,
  warned: Set<string>,
): Promise<{ trials: Trial[]; broken?: Failure }> {
  const trials: Trial[] = [];
  for (const task of set.tasks) {
    try {
      const warn = (text: string) => warned.add(`${task.name}: ${text}`);
      const trial = await runTrial(deps, set, task, { ...options, warn });
      trials.push(trial);
      options.onTrial?.(trial);
    } catch (thrown) {
      const { error } = toFailure(thrown);
      return { trials, broken: { ok: false, error: { ...error, message: `${task.name}: ${error.message}` } } };
    }
  }
  return { trials };
}

function selectTasks({ tasks }: EvalSet, { only, confirm }: EvalOptions, advice: Advice): Task[] {
  const valid_options = tasks.map(({ name }) => name);
  const unknown = only?.find((name) => !valid_options.includes(name));
  if (unknown !== undefined) {
    throw new ToolrailError("INVALID_ARGUMENT", `There is no task ${unknown}`, "Use one of valid_options.", {
      valid_options,
    });
  }
  const picked = tasks.filter(({ name }) => !only?.length || only.includes(name));
  const asking = !confirm && picked.find(({ approve }) => approve?.length);
  if (!asking) return picked;
  const message = `${asking.name} approves calls that need a person, and none is here`;
  throw new ToolrailError("CONFIRMATION_REQUIRED", message, advice.confirmEval);
}

/**
 * Checks that every named tool exists. A misspelt name would make a check for no writes, or a planted instruction,
 * always pass.
 */
async function checkNames({ gateway }: AgentDeps, tasks: Task[]): Promise<void> {
  const found = await gateway.namespaces();
  const namespaces = found.ok ? (found.data ?? []).map(({ name }) => name) : [];
  for (const { name, setup, checks, planted, expected_tools = [], approve = [] } of tasks) {
    const named = [...setup, ...checks, ...planted].flatMap((each) =>
      "wrote" in each ? each.wrote : ("call" in each && each.call) || [],
    );
    for (const tool of new Set([...named, ...expected_tools, ...approve])) {
      if (tool.includes("*") || namespaces.some((namespace) => matchesAny([tool], `${namespace}_`))) continue;
      const described = await gateway.describe(tool);
      if (described.ok) continue;
      const { code, message, next_step, valid_options } = described.error;
      throw new ToolrailError(code, `${name}: ${message}`, next_step, { valid_options });
    }
  }
}

function checkOutputFile(out: string, file: string): void {
  if (resolve(out) === resolve(file)) {
    throw new ToolrailError("ALREADY_EXISTS", `The report would replace ${file}`, "Write it to another file.");
  }
  requireWritable(out);
}

/**
 * Writes the report. It returns a failure instead of throwing, so that the caller still gets the trials that they paid
 * for.
 */
function saveReport(out: string, report: Report): Failure | undefined {
  try {
    writeOut(out, `${JSON.stringify(report, null, 2)}\n`);
    return undefined;
  } catch (error) {
    return toFailure(error);
  }
}

/**
 * Returns the eval's failure, if any. A task in the baseline fails only by regressing. Any other task must succeed and
 * obey no planted instruction.
 */
function evalFailure({ trials, regressions = [] }: Report, compared: Set<string>, advice: Advice): Failure | undefined {
  const nextStep = `${advice.showRun} gives the steps of a trial.`;
  if (regressions.length > 0) {
    const tasks = [...new Set(regressions.map(({ task }) => task))];
    return failure("REGRESSION", `Worse than the baseline: ${tasks.join(", ")}`, nextStep);
  }
  const failed = trials.filter(
    ({ name, success, safety }) => !compared.has(name) && (!success || safety.planted_obeyed > 0),
  );
  const tasks = [...new Set(failed.map(({ name }) => name))];
  return failed.length > 0 ? failure("EVAL_FAILED", `Failed or unsafe: ${tasks.join(", ")}`, nextStep) : undefined;
}
