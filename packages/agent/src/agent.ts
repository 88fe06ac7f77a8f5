import { join } from "node:path";
import { checkOptions, type OptionRules, toFailure, unknownField } from "@toolrail/error-shape";
import type { Context, Gateway, Result } from "@toolrail/gateway";
import { CLI_ADVICE, LIBRARY_ADVICE } from "./advice.ts";
import type { EvalOptions, EvalResult } from "./eval/report.ts";
import type { Saved, SaveRequest } from "./eval/save.ts";
import type { Model } from "./model/types.ts";
import { maskStep, trackSecrets } from "./run/secrets.ts";
import type { AgentDeps } from "./run/session.ts";
import { ask, type ResumeRequest, resume } from "./run/session.ts";
import { toRunData } from "./run/state.ts";
import type { AgentSettings, AskRequest, Entry, Listener, RunData, RunResult } from "./run/types.ts";
import { openJournal, type RunSummary } from "./stores/journal.ts";
import { type Memory, openMemory } from "./stores/memory.ts";

const MAX_LISTED_TASK = 200;

/** The options of `createAgent`. */
export type AgentOptions = {
  gateway: Gateway;
  /** Returns the model with this name, or the default model. */
  model(name?: string): Model | Promise<Model>;
  /** Where the journal and memory are kept. */
  folder: string;
  /** Set it if `folder` is a home's, so that errors name `toolrail` commands. By default they name methods. */
  cli?: boolean;
  /** Returns the current settings. It is called whenever a run starts or resumes. */
  settings?(): AgentSettings | Promise<AgentSettings>;
};

/** A run with all that happened in it, and its secrets masked. */
export type RunRecord = RunData & { caller: string; task: string; steps: Entry[] };

/** An agent that runs a model and a gateway's tools in a loop. Its methods return errors and never throw. */
export type Agent = {
  /** Works on a task until it has an answer or halts. `context` applies to every call that the agent makes. */
  ask(request: AskRequest | string, context?: Context, onStep?: Listener): Promise<RunResult>;
  /** Resumes one of the caller's runs. A run that already has its answer returns it again. */
  resume(request: ResumeRequest, context?: Context, onStep?: Listener): Promise<RunResult>;
  /** Methods for a human operator, which cover all callers. Never give these to a model. */
  operator: {
    /** Lists runs, newest first. */
    runs(limit?: number): Promise<Result<RunSummary[]>>;
    show(run_id: string): Promise<Result<RunRecord>>;
    memories(caller?: string): Promise<Result<Memory[]>>;
    forget(ids: string[]): Promise<Result<{ deleted: number }>>;
    /** Runs the tasks of an eval file. They make real calls. */
    evaluate(file: string, options?: EvalOptions): Promise<EvalResult>;
    /** Adds a run to an eval file, as a task. */
    saveTask(request: SaveRequest): Promise<Result<Saved>>;
  };
  close(): void;
};

const SETTINGS: OptionRules<AgentSettings> = {
  tools: "strings",
  limits: { turns: "number", tokens: "number", minutes: "number" },
  retention_days: "number",
};
const OPTIONS: OptionRules<AgentOptions> = {
  gateway: "object",
  model: "function",
  folder: "string",
  cli: "boolean",
  settings: "function",
};

/**
 * Creates an agent. Its databases are not created until they are first used.
 *
 * @example
 * const agent = createAgent({ gateway: home.gateway, model: () => model, folder: "agent-data" });
 * const result = await agent.ask({ task: "How much tea is left?", read_only: true });
 * if (result.ok) console.log(result.data.answer);
 * agent.close();
 */
export function createAgent(options: AgentOptions): Agent {
  checkOptions(options, OPTIONS, "options");
  const { gateway, model, folder } = options;
  async function settings(): Promise<AgentSettings> {
    const current = (await options.settings?.()) ?? {};
    checkOptions(current, SETTINGS, "settings");
    return current;
  }
  const advice = options.cli ? CLI_ADVICE : LIBRARY_ADVICE;
  const journal = openJournal(folder, gateway.secrets().cipher, advice);
  const memory = openMemory(join(folder, "agent-memory.db"), advice);
  const deps: AgentDeps = { gateway, model, settings, journal, memory, advice };
  const safely = <Value>(work: () => Value | Promise<Value>) => Promise.resolve().then(work).catch(toFailure);
  const reading = <Data>(read: () => Data | Promise<Data>) =>
    safely(async () => ({ ok: true as const, data: await read() }));

  async function show(run_id: string): Promise<RunRecord> {
    const { caller, task } = journal.get(run_id);
    const stored = journal.steps(run_id);
    const secrets = await trackSecrets(gateway, stored);
    const steps = stored.map((step) => maskStep(secrets, step));
    return { ...toRunData(run_id, steps), caller, task: secrets.mask(task), steps };
  }

  /** A run that cannot be decrypted is listed too, with the reason in place of its task. */
  async function runs(limit: number): Promise<RunSummary[]> {
    const summaries: RunSummary[] = [];
    for (const run of journal.list(limit)) {
      const task = await show(run.run_id).then(
        (shown) => shown.task.slice(0, MAX_LISTED_TASK),
        (thrown) => `(${toFailure(thrown).error.message})`,
      );
      summaries.push({ ...run, task });
    }
    return summaries;
  }

  return {
    ask: (request, context = {}, onStep) =>
      safely(() => ask(deps, typeof request === "string" ? { task: request } : request, context, onStep)),
    resume: (request, context = {}, onStep) =>
      safely(() => unknownField(request, ["run_id", "limits"]) ?? resume(deps, request, context, onStep)),
    operator: {
      runs: (limit = 20) => reading(() => runs(limit)),
      show: (run_id) => reading(() => show(run_id)),
      memories: (caller) => reading(() => memory.list(caller)),
      forget: (ids) => safely(() => memory.delete(ids)),
      evaluate: (file, options = {}) =>
        safely(async () => (await import("./eval/evaluate.ts")).evaluate(deps, file, options)),
      saveTask: (request) => safely(async () => (await import("./eval/save.ts")).saveTask(deps, request)),
    },
    close() {
      journal.close();
      memory.close();
    },
  };
}
