import type { Caps, Check, Gate, Run } from "./loop.ts";

/** How a run ended, or why it is parked. */
export type Outcome =
  "succeeded" | "out_of_budget" | "spinning" | "drift" | "blocked" | "awaiting_approval" | "stopped";

/** Why a run halts, and what a person can do next. */
export type Halt = { outcome: Outcome; reason: string; next_step: string; gate?: Gate };

/** What one use of an agent cost. A figure left out is unknown; `partial` figures are only a floor. */
export type Usage = { tokens?: number; usd?: number; partial?: boolean };

/** How far the step in hand has got. If its process dies, this is what the step is charged. */
export type Heartbeat = { ms: number; usage: Usage; activity?: string };

/** How a use of an agent ended. None of these says anything about the goal. */
export type Ending = "finished" | "failed" | "timed_out" | "rate_limited" | "blocked" | "interrupted";

/** What is kept of one use of an agent. */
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
};

/** What one check showed. */
export type CheckResult = {
  /** Unique within the run. */
  id: string;
  label: string;
  /** `pending` asks to be run again later; `unusable` is a fault that no agent can mend. */
  status: "passed" | "failed" | "pending" | "unusable";
  summary: string;
  output: string;
  /** Equal for two failures that differ only in times, addresses and the like. */
  signature: string;
  /** How many tests ran, where the output says. */
  tests?: number;
  retry_at?: number;
  /** The shell could not find or run a command. */
  not_run?: true;
};

/** A judge's answer. */
export type Verdict = { verdict: "pass" | "fail" | "could_not_judge"; reason: string };

/** A state of the files. Without git there is no commit, and `tree` is a fingerprint. */
export type Snapshot = { tree: string; commit?: string };

/** What a branch holds, and whether it merges into the branch that it came from. */
export type Review = {
  diff_summary: string;
  merge: "clean" | "conflict" | "unknown";
  conflicts: string[];
  /** Ignored files that appeared during the run: the checks saw them, and the branch lacks them. */
  not_on_branch: string[];
};

/** One iteration of an agent, within what is left of the run's budget. */
export type WorkStep = {
  step: "work";
  purpose: "plan" | "work";
  iteration: number;
  /** Which agent of the ladder. */
  rung: number;
  timeout_ms: number;
  budget: { tokens: number; usd: number };
};

/** What the files hold beyond the last snapshot: an agent's work, a person's edits, or what a dead check left. */
export type Unsaved = "work" | "edits" | "leftovers";

/** What to do next. `end` means nothing, until a person acts. */
export type Step =
  | { step: "prepare" }
  | { step: "check"; checks: { id: string; check: Check }[] }
  | WorkStep
  | { step: "save"; unsaved: Unsaved }
  | { step: "judge"; timeout_ms: number }
  | { step: "wait"; until: number; reason: string }
  | ({ step: "halt" } & Halt)
  | { step: "report" }
  | { step: "end" };

/** Something that happened, without its time. */
export type Fact =
  | { type: "started"; run: Run }
  | { type: "prepared"; snapshot: Snapshot; protected_files: number; warnings: string[] }
  /** Recorded before a step that spends, so that a crash cannot hide the spending. */
  | { type: "began"; step: Step }
  | { type: "worked"; attempt: Attempt; notes: string; plan?: string }
  | { type: "saved"; snapshot: Snapshot; reverted: string[]; removed: string[] }
  | { type: "checked"; results: CheckResult[]; reverted: string[] }
  | ({ type: "judged"; attempt: Attempt } & Verdict)
  | { type: "waited" }
  /** The step in hand was cut short, by a stop or by the runner's death. */
  | { type: "interrupted"; usage: Usage }
  | { type: "failed"; reason: string; next_step: string }
  | { type: "stop_requested" }
  | { type: "approved"; gate: Gate }
  | { type: "resumed"; caps: Partial<Caps>; warnings?: string[] }
  | { type: "worktree_lost" }
  | ({ type: "halted"; review?: Review } & Halt)
  | { type: "reported"; warnings: string[] };

/** One entry of a run's history: `at` is when it was over, in milliseconds since the epoch, and `ms` how long it took. */
export type LoopEvent = Fact & { at: number; ms: number };

/** The events of one type. */
export type EventOf<Type extends Fact["type"]> = Extract<LoopEvent, { type: Type }>;
