import { failure, toFailure, viewSchema } from "@toolrail/error-shape";
import { MAX_OPS } from "@toolrail/idempotency";
import { type Args, type Reply, type Tool, toPlainJson } from "@toolrail/schema-core";
import { conceal, isReference, isTask, type Step, type Task } from "@toolrail/schema-core/calls";
import { checkFairly } from "../heavy/offload.ts";
import { orThrow } from "../pipeline/execute.ts";
import { containsMask, fill, isPresent, type Roots } from "./fill.ts";

/** These codes mean that a step did not happen, so an optional step can be skipped. */
const SKIPPABLE_CODES = new Set(["UPSTREAM_ERROR", "RATE_LIMITED", "TIMEOUT", "INVALID_ARGUMENT", "REPLY_TOO_LARGE"]);

/** One call of a task, checked. In a dry run its arguments may still hold references. */
export type StepCall = { tool: Tool; args: Args; step: Step };

/** How a task's calls are made. */
export type StepRunner = {
  caller: string;
  /** Every tool that the task uses, by name. */
  tools: Map<string, Tool>;
  /** Nothing is sent, so a step that depends on a reply is taken once. */
  isDryRun: boolean;
  /** Makes one call, and throws if it fails. */
  perform(call: StepCall): Promise<Reply>;
  /** Called before a step that is a task itself, and throws to stop it. */
  beforeTask?(task: Task, args: Args): Promise<void>;
};

type Run = StepRunner & { warnings: Set<string>; stepsLeft: number; status: number };

/** Runs a task's steps in order, and returns its reply. Throws the first failure, saying which step it was. */
export async function runSteps(task: Task, args: Args, how: StepRunner): Promise<Reply> {
  const run: Run = { ...how, warnings: new Set(), stepsLeft: MAX_OPS, status: 200 };
  const data = await runTask(run, task, args);
  // A warning about masking is kept only if the masked value is part of the result.
  const warnings = [...run.warnings].filter((warning) => !containsMask(warning) || containsMask(data));
  return {
    ok: true,
    status: run.status,
    ...(data !== undefined && { data }),
    ...(warnings.length > 0 && { warnings }),
  };
}

async function runTask(run: Run, { binding }: Task, args: Args): Promise<unknown> {
  const roots: Roots = { $args: toPlainJson(args) };
  for (const [index, step] of binding.steps.entries()) {
    const label = `Step ${index} (${step.tool})`;
    const data = await (step.for_each ? runForEach : runOnce)(run, step, roots, label);
    roots.$prev = data;
    if (step.handle) roots[`@${step.handle}`] = data;
  }
  if (binding.result === undefined) return roots.$prev;
  // The steps have happened by now, so a missing field must not fail them.
  const onMissing = ({ $from }: { $from: string }) =>
    run.warnings.add(`The result leaves out ${$from}, which has no value`);
  return fill(binding.result, roots, { isDryRun: run.isDryRun, onMissing });
}

async function runForEach(run: Run, step: Step, roots: Roots, label: string): Promise<unknown> {
  const list = await withStepLabel(label, async () => {
    const found = fill(step.for_each, roots, run) ?? [];
    if (run.isDryRun && isReference(found)) return found;
    if (!Array.isArray(found)) return refuse(`${step.for_each?.$from} is not a list`);
    return found.length > run.stepsLeft ? tooMany() : found;
  });
  if (!Array.isArray(list)) {
    await runOnce(run, step, { ...roots, $item: { $from: `${list.$from}[]` } }, label);
    return referenceToReply(step);
  }
  const replies: unknown[] = [];
  for (const [index, $item] of list.entries()) {
    replies.push((await runOnce(run, step, { ...roots, $item }, `${label}, item ${index}`)) ?? null);
  }
  return replies;
}

async function runOnce(run: Run, step: Step, roots: Roots, label: string): Promise<unknown> {
  if (step.when && !isPresent(fill(step.when, roots, { isDryRun: run.isDryRun, onMissing() {} }))) return undefined;
  if (--run.stepsLeft < 0) return tooMany();
  try {
    return await withStepLabel(label, () => call(run, step, roots, label));
  } catch (thrown) {
    const { code, message, safe_to_retry } = toFailure(thrown).error;
    // In a dry run nothing has been sent, so the caller can still fix its arguments.
    if (!step.optional || run.isDryRun || !SKIPPABLE_CODES.has(code) || !safe_to_retry) throw thrown;
    run.warnings.add(`${message}. It is optional, so the task went on.`);
    return undefined;
  }
}

/** Makes a step's failure the task's. A correction is dropped, since the step's arguments are not the caller's. */
function withStepLabel<Data>(label: string, work: () => Promise<Data>): Promise<Data> {
  return work().catch((thrown) => {
    const { corrected_example: _, path: __, ...error } = toFailure(thrown).error;
    const next_step = error.code === "INVALID_ARGUMENT" ? "Change the argument that this comes from." : error.next_step;
    return orThrow({ ok: false, error: { ...error, message: `${label}: ${error.message}`, next_step } });
  });
}

async function call(run: Run, step: Step, roots: Roots, label: string): Promise<unknown> {
  const { isDryRun } = run;
  const tool = conceal(run.tools.get(step.tool) as Tool, step.pins ?? {});
  const given = fill(step.args, roots, { isDryRun, view: viewSchema(tool.input) });
  const { args } =
    isDryRun && isReference(given)
      ? { args: given }
      : orThrow(await checkFairly(run.caller, tool, given, { allowReferences: isDryRun }));
  if (containsMask(args) && !containsMask(roots.$args))
    return refuse("a value that it needs is masked; pin it for this step");
  if (isTask(tool)) {
    await run.beforeTask?.(tool, args);
    return runTask(run, tool, args);
  }

  const { status, data, warnings = [], next_page } = await run.perform({ tool, args, step });
  if (isDryRun) return referenceToReply(step);
  run.status = status;
  for (const warning of warnings) run.warnings.add(`${label}: ${warning}`);
  if (next_page !== undefined) run.warnings.add(`${label}: only the first page was read, and the API may have more`);
  return data;
}

const referenceToReply = ({ handle }: Step) => ({ $from: handle ? `@${handle}` : "$prev" });
const refuse = (message: string) => orThrow(failure("INVALID_ARGUMENT", message, "Call again with other arguments."));
const tooMany = () => refuse(`a task runs at most ${MAX_OPS} steps, counting each item of a list`);
