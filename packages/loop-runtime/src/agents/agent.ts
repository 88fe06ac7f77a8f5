import type { Attempt, Usage } from "../rules/events.ts";
import type { Unit } from "../rules/loop.ts";

/** What an agent is given for one iteration, or one judgement. */
export type AgentRequest = {
  run_id: string;
  /** The number of this agent invocation. It is unique within the run. */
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
  /** The run's remaining budget. */
  budget?: Record<Unit, number>;
  /** Aborted at a time-out, a cap or a stop. The agent should then return what it has. */
  signal: AbortSignal;
  /**
   * Reports the agent's current activity and its usage so far. After a crash, the run is charged the last usage
   * reported.
   */
  onProgress(progress: { activity?: string; usage?: Usage }): void;
};

/**
 * An agent's result. `text` is its last message: a plan, a verdict, or a worker's summary, which never decides success.
 */
export type AgentResult = Attempt & {
  text: string;
  /** Notes for the next iteration, from an agent that cannot write `notes_file`. */
  notes?: string;
  /** A transcript to keep. */
  log?: string;
};

/** A worker or a judge. Each call to `run` starts with no memory of earlier ones. */
export type Agent = {
  /** The model that it runs. It is used to check that the judge differs from the worker. */
  model?: string;
  /** The units of usage that it reports. A limit on any other unit is refused. */
  measures: Unit[];
  run(request: AgentRequest): Promise<AgentResult>;
};
