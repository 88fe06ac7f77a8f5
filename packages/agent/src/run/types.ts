import type { ToolError } from "@toolrail/error-shape";
import type { Context, Gateway, Result, SecretTracker } from "@toolrail/gateway";
import type { Namespace } from "@toolrail/schema-core/catalog";
import type { Advice } from "../advice.ts";
import type { Model, Part, Retry } from "../model/types.ts";
import type { Usage } from "../model/usage.ts";
import type { MemoryStore } from "../stores/memory.ts";

/** A run's caps, counted across resumes. Time spent waiting for a person is not counted. */
export type Limits = { turns: number; tokens: number; minutes: number };

/** A task for the agent. */
export type AskRequest = {
  task: string;
  /** The name of the model. The default model is used if this is left out. */
  model?: string;
  /** The catalog tools that it may use, as a policy's patterns. All that the policy allows, by default. */
  tools?: string[];
  /** If true, the agent can neither write nor store memories. */
  read_only?: boolean;
  /** If false, the agent has no long-term memory. */
  memory?: boolean;
  limits?: Partial<Limits>;
  /** Names the run. If the caller already has this task under this name, that run is resumed. */
  run_id?: string;
};

/** The settings of a run that are fixed when it starts. */
export type Run = Omit<AskRequest, "limits" | "run_id"> & {
  run_id: string;
  caller: string;
  /**
   * The namespaces are stored because changing the start of the prompt would invalidate the provider's cache and
   * signatures.
   */
  namespaces: Namespace[];
};

/** How a run ended. Only `answered` has an answer; each of the others can be resumed. */
export type Outcome = "answered" | "out_of_budget" | "spinning" | "awaiting_approval" | "stopped" | "failed";

export type Ending =
  { outcome: "answered"; answer: string } | { outcome: Exclude<Outcome, "answered">; error: ToolError };

/** A call by the model. `input` is the text that it wrote, if that is not a JSON object. */
export type Call = { turn: number; position: number; name: string; input: Record<string, unknown> | string };

/** What is left out of the model's context from here on. */
export type Trim = {
  /** Turns up to this one are dropped. */
  through_turn: number;
  /** By turn, the length to which each of its results is cut. */
  cuts: Record<number, number>;
};

/** One thing that happened in a run. The journal holds these, and they are all that a resume needs. */
export type Step =
  | { type: "started"; run_id: string; model: string; limits: Limits; resumed: boolean }
  | { type: "turn"; turn: number; parts: Part[]; usage: Usage }
  | ({ type: "retry" } & Retry)
  /**
   * `secrets` lists the secrets that the call saw, which may no longer be identifiable in its result. They are never
   * shown.
   */
  | ({ type: "result"; key: string; result: Result; secrets?: string[] } & Call)
  | ({ type: "trimmed"; tokens_before: number; tokens_after: number } & Trim)
  | ({ type: "ended" } & Ending);

/** A step, with its time and how long the run had been working by then. */
export type Entry = Step & { at: number; ms: number };

/** Called with each step once it is on disk, with its secrets masked. Errors that it throws are ignored. */
export type Listener = (step: Entry) => void;

/** A run's status. `outcome` is null while it runs, and after a crash. */
export type RunData = {
  run_id: string;
  outcome: Outcome | null;
  answer?: string;
  turns: number;
  usage: Usage;
  seconds: number;
  /** The writes that it made and did not undo. */
  writes: { write_id: string; tool: string; undoable: boolean }[];
  /** The ids of writes whose outcome is unknown. It is present only in a run's result, and only if there are any. */
  unknown_writes?: string[];
};

/** How a run ended, in Toolrail's result shape. Only `answered` is ok, and `data` is there if the run began. */
export type RunResult = ({ ok: true; data: RunData } | { ok: false; error: ToolError; data?: RunData }) & {
  warnings?: string[];
};

/** The settings that are read again whenever a run starts or resumes. */
export type AgentSettings = {
  /** The tools that any run may use. A run's own `tools` narrow this list further. */
  tools?: string[];
  limits?: Partial<Limits>;
  /** How long a run is kept after its last step. 30 by default. */
  retention_days?: number;
};

/** One process's work on a run, from a start or a resume to an ending. */
export type Session = {
  gateway: Gateway;
  memory: MemoryStore;
  advice: Advice;
  /**
   * Whether the run is an eval's trial. If so, a stop lets a write finish so that it can be undone, and no error
   * suggests resuming.
   */
  isTrial?: boolean;
  run: Run;
  model: Model;
  limits: Limits;
  context: Context;
  steps: Entry[];
  secrets: SecretTracker;
  record(step: Step): void;
};
