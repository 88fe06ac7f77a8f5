/** A shell command that must exit 0. */
export type CommandCheck = { run: string; allow_fewer_tests?: boolean };

/** A read from the catalog whose reply, after `select`, must equal `expect`, or whose status must be `status`. */
export type CallCheck = {
  call: string;
  args: Record<string, unknown>;
  select?: string;
  expect?: unknown;
  status?: number;
};

/** Something that the runner observes to know whether the goal is met. */
export type Check = CommandCheck | CallCheck;

/** One item of a task file. */
export type Task = { task: string; checks: Check[] };

/** What an agent may do: nothing but read, edit the worktree and run the checks, or anything. */
export type Permissions = "read" | "edit" | "full";

/** What a run spends beside iterations and time. */
export type Unit = "tokens" | "usd";

type External = { model?: string; permissions: Permissions; pass_env: string[] };

/** Any program, given the prompt on stdin. `reports` names the figures that it prints. */
export type CommandSpec = External & { command: string[]; reports: Unit[] };

/** A coding CLI whose events the runner can read. `allow` adds shell commands to the checks that it may run. */
export type DriverSpec = External & {
  driver: "claude" | "codex" | "gemini" | "opencode" | "acp";
  executable?: string;
  args: string[];
  allow: string[];
  /** For `acp`, the figures that the agent reports. */
  reports?: Unit[];
};

/** An agent that the host makes from a model's name and patterns of catalog tools. */
export type ModelSpec = { model: string; tools?: string[] };

/** An agent as a loop file describes it. */
export type AgentSpec = CommandSpec | DriverSpec | ModelSpec;

/** What a sandbox allows beside the worktree: hosts to connect to, paths to read and to write, and variables. */
export type SandboxSpec = { network: string[]; read: string[]; write: string[]; env: string[] };

/** A point at which a run waits for a person. */
export type Gate = "start" | "plan" | "success";

/** The caps that a person may raise on resuming. */
export type Caps = { iterations: number; minutes: number; tokens: number; usd: number; wait_minutes: number };

/** Every limit of a run. All are finite. */
export type Limits = Caps & {
  iteration_minutes: number;
  check_minutes: number;
  /** How long an agent may print nothing. */
  idle_minutes?: number;
  /** Iterations in a row that may change nothing, or return to an earlier state. */
  no_change: number;
  /** Iterations in a row that may end in the same failure. */
  same_failure: number;
  /** The first pause before asking again. It doubles each time. */
  pause_seconds: number;
};

/** A loop file with its defaults filled in and its task file read. */
export type Loop = {
  name: string;
  file: string;
  goal: string;
  checks: Check[];
  tasks: Task[];
  task_file?: string;
  /** How many tasks are worked on at once, each in its own worktree. Without it, each task builds on the last. */
  parallel?: number;
  /** Patterns that add to the default protection, or with `!` take away from it. An empty list turns it off. */
  protect?: string[];
  copy: string[];
  setup: string[];
  /** The workers in order. Each takes over when the one before it stops making progress. */
  agents: AgentSpec[];
  judge?: AgentSpec;
  plan: boolean;
  gates: Gate[];
  limits: Limits;
  /** The units that the loop file sets a limit for. Every agent must report them. */
  metered: Unit[];
  git?: boolean;
  /** If it is left out, the trigger decides. */
  sandbox?: SandboxSpec | false;
  notify?: string;
  on_success?: string;
  schedule?: string;
  timezone?: string;
  /** Warnings about the loop and task files. A new run copies them. */
  warnings?: string[];
};

/** What started a run. The payload is shown to the agent as data. */
export type Trigger = { kind: string; payload?: unknown };

/** The repository that a run branches from. `prefix` is the folder it was started in, from the top. */
export type Origin = { git_dir: string; prefix: string; base: string; base_branch?: string; branch: string };

/** Everything that is fixed when a run starts. The agent cannot change it. */
export type Run = {
  /** The format version of the run's events, folder and refs. It is 1 if left out. */
  version?: number;
  id: string;
  loop: Loop;
  /** Where it was started. */
  directory: string;
  /** Left out for a run without git, which works in `directory` itself. */
  origin?: Origin;
  trigger: Trigger;
  /** The units of usage that every agent of the run reports. */
  measured: Unit[];
  warnings: string[];
};

/** The format version of a run. Increase it for any change that an earlier release would misread. */
export const RUN_VERSION = 2;

/** Whether a later release started the run, in a form that this one must leave alone. */
export const isTooNew = ({ version = 1 }: Pick<Run, "version">) => version > RUN_VERSION;
