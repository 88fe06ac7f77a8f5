import { randomBytes } from "node:crypto";
import { ToolrailError } from "@toolrail/error-shape";
import type { Context, Policy } from "@toolrail/gateway";
import type { Model } from "../model/types.ts";
import type { Journal } from "../stores/journal.ts";
import { startClock } from "./clock.ts";
import { isFromRun, listUnknownWrites } from "./keys.ts";
import { runLoop } from "./loop.ts";
import { checkLimits, checkRequest, DEFAULT_LIMITS } from "./request.ts";
import { maskStep, trackSecrets } from "./secrets.ts";
import { type StepOf, stepsOf, toRunData } from "./state.ts";
import type {
  AgentSettings,
  AskRequest,
  Entry,
  Limits,
  Listener,
  Run,
  RunData,
  RunResult,
  Session,
  Step,
} from "./types.ts";

/** The dependencies that all of an agent's runs share. */
export type AgentDeps = Pick<Session, "gateway" | "memory" | "advice" | "isTrial"> & {
  model(name?: string): Model | Promise<Model>;
  settings(): AgentSettings | Promise<AgentSettings>;
  journal: Journal;
};

/** A request to resume a run. `limits` replace the run's earlier ones. */
export type ResumeRequest = { run_id: string; limits?: Partial<Limits> };

type SessionOptions = { run: Run; limits?: Partial<Limits>; context: Context; onStep?: Listener };

export async function ask(
  deps: AgentDeps,
  request: AskRequest,
  context: Context,
  onStep?: Listener,
): Promise<RunResult> {
  const { run_id = `ask_${randomBytes(6).toString("hex")}`, limits, ...fixed } = checkRequest(request);
  const { caller = "local" } = context;
  // Load the model before anything is stored, so that a missing model or key leaves no run behind.
  await deps.model(fixed.model);
  const { tools, retention_days = 30 } = await deps.settings();
  const found = await deps.gateway.namespaces({ ...context, policy: policiesFor(fixed, tools, context) });
  if (!found.ok) return found;
  if (fixed.tools?.length && found.data?.length === 0) {
    const message = `No tool that the policy allows matches ${fixed.tools.join(", ")}`;
    throw new ToolrailError("UNKNOWN_TOOL", message, `Use names or namespaces from ${deps.advice.listTools}.`, {
      path: "tools",
    });
  }
  deps.journal.prune(retention_days);
  const run = deps.journal.create({ ...fixed, run_id, caller, namespaces: found.data ?? [] });
  if (run.caller !== caller || run.task !== fixed.task) {
    throw new ToolrailError("ALREADY_EXISTS", `${run_id} names another run`, "Give this one another run_id, or none.");
  }
  // An existing run with this id may have wider permissions, so this request's restrictions apply too.
  const policy = policiesFor(fixed, undefined, context);
  return runSession(deps, { run, limits, context: { ...context, policy }, onStep });
}

export async function resume(
  deps: AgentDeps,
  request: ResumeRequest,
  context: Context,
  onStep?: Listener,
): Promise<RunResult> {
  const run = deps.journal.get(request.run_id, context.caller ?? "local");
  return runSession(deps, { run, limits: checkLimits(request.limits), context, onStep });
}

function policiesFor(
  run: Pick<Run, "tools" | "read_only">,
  always: string[] | undefined,
  { policy = [] }: Context,
): Policy[] {
  return [policy, { allow: always }, { allow: run.tools, read_only: run.read_only }].flat();
}

async function runSession(deps: AgentDeps, options: SessionOptions): Promise<RunResult> {
  const { run } = options;
  const unlock = deps.journal.lock(run.run_id);
  try {
    const steps = deps.journal.steps(run.run_id);
    const last = steps.at(-1);
    const ended = last?.type === "ended" && last.outcome === "answered" ? last : await runSteps(deps, options, steps);
    const rest = await loadRunData(deps, run, steps);
    return ended.outcome === "answered" ? { ok: true, ...rest } : { ok: false, error: ended.error, ...rest };
  } finally {
    unlock();
  }
}

async function runSteps(deps: AgentDeps, { run, context, onStep, ...options }: SessionOptions, steps: Entry[]) {
  const [model, settings] = [await deps.model(run.model), await deps.settings()];
  const earlier = stepsOf(steps, "started").at(-1)?.limits ?? { ...DEFAULT_LIMITS, ...checkLimits(settings.limits) };
  const limits = { ...earlier, ...options.limits };
  const secrets = await trackSecrets(deps.gateway, steps);
  const clock = startClock(steps.at(-1)?.ms ?? 0, limits.minutes * 60_000, context.signal, deps.isTrial);
  const toEntry = (step: Step): Entry => ({ ...step, at: Date.now(), ms: clock.elapsed() });
  const record = (step: Step) => {
    const entry = toEntry(step);
    deps.journal.append(run.run_id, steps.length, entry);
    steps.push(entry);
    try {
      onStep?.(maskStep(secrets, entry));
    } catch {
      // A broken listener must not stop a run between a write and the next.
    }
  };
  const policy = policiesFor(run, settings.tools, context);
  const session: Session = { ...deps, run, model, limits, steps, secrets, record, context: { ...context, policy } };
  try {
    record({ type: "started", run_id: run.run_id, model: model.id, limits, resumed: steps.length > 0 });
    const ended: Step = { type: "ended", ...(await runLoop(session, clock)) };
    try {
      record(ended);
    } catch {
      // The run can be resumed without this step, and the caller still needs to know what was written and how to
      // continue.
      steps.push(toEntry(ended));
    }
    return steps.at(-1) as StepOf<"ended">;
  } finally {
    clock.stop();
  }
}

/** Builds the run's result data. Writes of unknown outcome come from the ledger, whatever the model's answer says. */
async function loadRunData(
  { gateway, advice }: AgentDeps,
  run: Run,
  steps: Entry[],
): Promise<{ data: RunData; warnings?: string[] }> {
  const data = toRunData(run.run_id, steps);
  const unknown = (await listUnknownWrites(gateway, run).catch(() => [])).filter((write) => isFromRun(run, write));
  if (unknown.length === 0) return { data };
  return {
    data: { ...data, unknown_writes: unknown.map(({ write_id }) => write_id) },
    warnings: unknown.map(
      ({ write_id, tool }) => `${tool} may or may not have happened. Look, then ${advice.resolve(write_id)}.`,
    ),
  };
}
