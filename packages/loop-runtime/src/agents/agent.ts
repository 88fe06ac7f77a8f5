import type { Attempt, Usage } from "../rules/events.ts";
import type { Unit } from "../rules/loop.ts";

/** What an agent is given for one iteration, or one judgement. */
export type AgentRequest = {
  run_id: string;
  /** Counts every use of an agent in the run, so that with `run_id` it names this one. */
  attempt: number;
  iteration: number;
  /** A planner and a judge must change nothing. */
  role: "work" | "plan" | "judge";
  prompt: string;
  directory: string;
  /** A worker's notes for the next iteration. */
  notes_file?: string;
  /** The shell commands of the checks, which a worker may run. */
  check_commands: string[];
  /** What is left of the run's caps. */
  budget?: Record<Unit, number>;
  /** Aborted at a time-out, a cap or a stop. The agent should then return what it has. */
  signal: AbortSignal;
  /** Takes what it is doing, and its usage so far, which is what a crash is charged. */
  onProgress(progress: { activity?: string; usage?: Usage }): void;
};

/** What came of it. `text` is its last message: a plan, a verdict, or a claim that counts for nothing. */
export type AgentResult = Attempt & {
  text: string;
  /** Notes for the next iteration, from an agent that cannot write `notes_file`. */
  notes?: string;
  /** A transcript to keep. */
  log?: string;
};

/** A worker or a judge. Each `run` starts afresh. */
export type Agent = {
  /** The model that it runs, to tell a judge from a worker. */
  model?: string;
  /** The figures that it reports. A cap on any other is refused. */
  measures: Unit[];
  run(request: AgentRequest): Promise<AgentResult>;
};
