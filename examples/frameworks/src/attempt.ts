import { randomUUID } from "node:crypto";
import type { Gateway } from "@toolrail/gateway";

/** One call that the mock model makes. */
export type Call = [tool: string, input: object];

/** One attempt at a job. */
export type Attempt = {
  job: string;
  shop: string;
  /** Where a framework may keep its checkpoints. */
  folder: string;
  /** What the mock model calls in each turn. After the last, it says that it is done. */
  turns: Call[][];
  /** The program's own tool, that tool wrapped, or a gateway's tools. */
  tools: "own" | "wrapped" | Gateway;
  /** Goes on from an earlier attempt's `paused`, with a person's answer. */
  resume?: { paused: string; approved: boolean };
};

/** The tools' results that the model saw, and what to save if the attempt waits for a person. */
export type Outcome = { results: string[]; paused?: string };

/** The mock model's next calls. Like a real model, it makes up new call ids and idempotency keys each time. */
export function nextCalls(turns: Call[][], resultCount: number) {
  let answered = 0;
  const turn = turns.find(({ length }) => {
    answered += length;
    return answered > resultCount;
  });
  return (turn ?? []).map(([name, input]) => {
    const key = ["call", "batch", "run"].includes(name) && { idempotency_key: randomUUID() };
    return { id: `call_${randomUUID()}`, name, input: { ...key, ...input } };
  });
}
