import type { Ending } from "../options.ts";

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
  /** Of the message that made it. A caller's repeat of that message finds this task. */
  message_id: string;
  /** Rises with each change. A change is a compare-and-swap on it. */
  revision: number;
  /** Rises each time that work on it starts, and fences off an earlier worker. */
  attempt: number;
  state: State;
  /** When its status last changed, in milliseconds. */
  updated_at: number;
  /** While it is working: after this, its process is taken for dead. */
  lease_until?: number;
  /** The caller's messages, as on the wire. */
  history: unknown[];
  job?: Job;
  /** The latest lines of progress, and how many there have been. */
  progress: { lines: string[]; count: number };
  result?: Ending;
  run_id?: string;
  /** Its call came across secrets, which its result may no longer name. */
  has_secrets?: boolean;
  is_cancelling?: boolean;
  /** It is parked because the server stopped, not for a person. */
  is_interrupted?: boolean;
};

export const isTerminal = ({ state }: TaskRecord) => state !== "working" && state !== "input_required";
