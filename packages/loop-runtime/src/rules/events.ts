import type { Caps, Check, Gate, Run } from "./loop.ts";

/** How a run ended, or that it is waiting for approval. */
export type Outcome =
  "succeeded" | "out_of_budget" | "spinning" | "drift" | "blocked" | "awaiting_approval" | "stopped";

/** Why a run halts, and what a person can do next. */
export type Halt = { outcome: Outcome; reason: string; next_step: string; gate?: Gate };

/** What one agent invocation cost. A missing amount is unknown, and with `partial` the amounts are lower bounds. */
export type Usage = { tokens?: number; usd?: number; partial?: boolean };

/** The progress of the current step. If its process dies, the step is charged what the last heartbeat reported. */
export type Heartbeat = { ms: number; usage: Usage; activity?: string };

/** How an agent invocation ended. This says nothing about whether the goal is met. */
export type Ending = "finished" | "failed" | "timed_out" | "rate_limited" | "blocked" | "interrupted";

/** The record of one agent invocation. */
export type Attempt = {
  ended: Ending;
  /** The cause, unless it finished. */
  detail?: string;
  usage: Usage;
  /** What it tried and was not permitted to do. */
  denials?: string[];
  /** When a rate limit lifts, in milliseconds since the epoch. */
  retry_at?: number;
  /** The model that it said it ran. */
  model?: string;
  /** What it said of a task that has no check. */
  claim?: "done" | "not_done";
};

/** What one check showed. */
export type CheckResult = {
  /** Unique within the run. */
  id: string;
  label: string;
  /** `pending` means that the check should be run again later. `unusable` means an error that no agent can fix. */
  status: "passed" | "failed" | "pending" | "unusable";
  summary: string;
  output: string;
  /** Equal for two failures that differ only in times, addresses and the like. */
  signature: string;
  /** How many tests ran, where the output says. */
  tests?: number;
  /** The tests that every later run must pass. Only a check's first result has them. */
  names?: string[];
  /** The command exited with 0, here or in the worktree, and `summary` says why that is no pass. */
  overruled?: true;
  retry_at?: number;
  /** The shell could not find or run a command. */
  not_run?: true;
};

/** A judge's answer. */
export type Verdict = { verdict: "pass" | "fail" | "could_not_judge"; reason: string };

/** A state of the files. Without git there is no commit, and `tree` is a fingerprint. */
export type Snapshot = { tree: string; commit?: string };

/** An added line that may make a check pass without meeting the goal. */
export type SuspectLine = { file: string; line: string; reason: string };

/** What a branch holds, and whether it merges into the branch that it came from. */
export type Review = {
  diff_summary: string;
  merge: "clean" | "conflict" | "unknown";
  conflicts: string[];
  /** Ignored files that appeared in the worktree during the run. */
  not_on_branch: string[];
  suspect_lines?: SuspectLine[];
};

/** One iteration of an agent, within what is left of the run's budget. */
export type WorkStep = {
  step: "work";
  purpose: "plan" | "work";
  iteration: number;
  /** The index of the agent in the loop's `agents`. */
  rung: number;
  timeout_ms: number;
  budget: { tokens: number; usd: number };
};

/** One iteration for each of several tasks, at the same time and each in its own worktree. */
export type RoundStep = { step: "round"; work: (WorkStep & { task: number })[] };

/** What one task's iteration in a round left. `commit` holds the work, and is left out if it could not be saved. */
export type TaskIteration = {
  task: number;
  attempt: Attempt;
  notes: string;
  commit?: string;
  changed: boolean;
  reverted: string[];
  undone: string[];
  removed: string[];
};

/** Runs checks in the worktree, or with `clean` in a new checkout of the branch after `setup`. */
export type CheckStep = { step: "check"; checks: { id: string; check: Check }[]; clean?: true };

/** The source of the changes since the last snapshot: an agent's work, a person's edits, or an interrupted check. */
export type Unsaved = "work" | "edits" | "leftovers";

/** The next step of a run. `end` means that there is nothing to do until a person acts. */
export type Step =
  | { step: "prepare" }
  | CheckStep
  | WorkStep
  | RoundStep
  | { step: "merge"; task: number }
  | { step: "set_aside"; task: number; reason: string }
  | { step: "save"; unsaved: Unsaved }
  | { step: "judge"; timeout_ms: number }
  | { step: "wait"; until: number; reason: string }
  | ({ step: "halt" } & Halt)
  | { step: "report" }
  | { step: "end" };

/** An event without its timing fields. */
export type Fact =
  | { type: "started"; run: Run }
  | { type: "prepared"; snapshot: Snapshot; protected_files: number; warnings: string[] }
  /** Recorded before a step that spends, so that a crash cannot hide the spending. */
  | { type: "began"; step: Step }
  | { type: "worked"; attempt: Attempt; notes: string; plan?: string }
  /** `reverted` are edits that weakened a protected file, and `undone` are other edits to one. */
  | { type: "saved"; snapshot: Snapshot; reverted: string[]; undone?: string[]; removed: string[] }
  /**
   * `missing` are ignored files that the first checks need and no setup made. Without `where`, as in a run without git
   * or an event of version 1, the results need no clean checkout to confirm them.
   */
  | { type: "checked"; results: CheckResult[]; reverted: string[]; where?: "worktree" | "clean"; missing?: string[] }
  | { type: "round_worked"; iterations: TaskIteration[] }
  /** The task's work is on the branch, which is now at `snapshot`. `results` are of a clean checkout of it. */
  | { type: "merged"; task: number; results: CheckResult[]; snapshot: Snapshot }
  | { type: "not_merged"; task: number; results: CheckResult[]; conflicts: string[]; reverted: string[] }
  /** `commit` holds the task's unfinished work, which the branch at `snapshot` does not have. */
  | { type: "set_aside"; task: number; reason: string; commit?: string; snapshot: Snapshot }
  | ({ type: "judged"; attempt: Attempt } & Verdict)
  | { type: "waited" }
  /** The current step was cut short, because the run was stopped or its runner died. */
  | { type: "interrupted"; usage: Usage }
  | { type: "failed"; reason: string; next_step: string }
  | { type: "stop_requested" }
  /** A person's instruction to the agents. It can arrive during any step. */
  | { type: "message"; text: string }
  /** `lost_variables` were set when the run started, and are not set in the process that continues it. */
  | { type: "approved"; gate: Gate; lost_variables?: string[] }
  | { type: "resumed"; caps: Partial<Caps>; warnings?: string[]; lost_variables?: string[] }
  | { type: "worktree_lost" }
  | ({ type: "halted"; review?: Review } & Halt)
  /** `unpublished` means that the loop's `on_success` command failed. */
  | { type: "reported"; warnings: string[]; unpublished?: true }
  | { type: "report_requested" };

/** One entry of a run's history: `at` is when it was over, in milliseconds since the epoch, and `ms` how long it took. */
export type LoopEvent = Fact & { at: number; ms: number };

/** The events of one type. */
export type EventOf<Type extends Fact["type"]> = Extract<LoopEvent, { type: Type }>;

/** The facts of one type. */
export type FactOf<Type extends Fact["type"]> = Extract<Fact, { type: Type }>;
