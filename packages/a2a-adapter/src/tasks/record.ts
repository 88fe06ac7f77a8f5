import type { ToolError } from "@toolrail/error-shape";

/** A result in Toolrail's shape. If `data.outcome` is `awaiting_approval`, the task waits for input. */
export type JobResult = { ok: true; data?: unknown } | { ok: false; error: ToolError; data?: unknown };

/** What a message asks for. */
export type Job =
  | { kind: "tool"; name: string; input: Record<string, unknown> }
  | { kind: "text"; text: string }
  | { kind: "loop"; name: string; input: unknown };

export type State = "working" | "input_required" | "completed" | "failed" | "canceled" | "rejected";

/** One task. Stores keep it as JSON. */
export type TaskRecord = {
  id: string;
  caller: string;
  context_id: string;
  /** The id of the message that created it. A caller's repeat of that message finds this task. */
  message_id: string;
  /** Rises with each change. A change is a compare-and-swap on it. */
  revision: number;
  /** Increases each time that work on it starts, so that an earlier worker's updates are ignored. */
  attempt: number;
  state: State;
  /** When its status last changed, in milliseconds. */
  updated_at: number;
  /** While it is working, the time after which its process is presumed dead. */
  lease_until?: number;
  /** The caller's messages, as on the wire. */
  history: unknown[];
  job?: Job;
  /** The latest lines of progress, and how many there have been. */
  progress: { lines: string[]; count: number };
  result?: JobResult;
  run_id?: string;
  /** Its call came across secrets, which its result may no longer name. */
  has_secrets?: boolean;
  is_cancelling?: boolean;
  /** It is waiting because the server stopped, and not for a person. */
  is_interrupted?: boolean;
};

export const isTerminal = ({ state }: TaskRecord) => state !== "working" && state !== "input_required";
