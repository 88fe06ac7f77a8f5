import { createHash } from "node:crypto";
import type { Tool } from "./tool.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

/** The grades, best first. */
export const LETTERS = ["A", "B", "C", "D", "F"] as const;

/** One of the grades. */
export type Letter = (typeof LETTERS)[number];

/** Something for a tool's author to fix. It quotes neither a reply nor a description. */
export type Finding = { code: string; source: "pretest" | "design"; message: string; fix: string };

/** One call of a pretest. `arguments` says where each value came from, and never what it was. */
export type PretestCall = {
  arguments: Record<string, string>;
  code: string;
  status?: number;
  media_type?: string;
  bytes?: number;
  duration_ms: number;
};

/** What a judge made of a tool's text, each from 1 to 5. */
export type Judgement = { judge: string } & Record<"when_to_use" | "parameters", { score: number; reasoning: string }>;

/** What grading found out about one tool. Plain data, with no value from any reply in it. */
export type Grade = {
  name: string;
  grade: Letter | "ungraded";
  /** From 1 to 5, once the pretest has passed. */
  score?: number;
  pretest: "passed" | "failed" | "not_run";
  /** Why the pretest came out as it did. */
  reason: string;
  /** What would let a pretest that was not run go ahead. */
  next_step?: string;
  findings: Finding[];
  judgement?: Judgement;
  evidence: {
    code: string;
    calls: PretestCall[];
    /** A hash of the names of the reply's fields. */
    fields_hash?: string;
    /** A hash of the values that the user gave. */
    values_hash: string;
  };
  /** When the pretest ran, in ISO 8601. */
  graded_at: string;
  tool_hash: string;
};

/** Why a grade no longer applies to its tool. */
export type Staleness = "changed" | "aged";

/** Whether `letter` is a worse grade than `least`. */
export function isBelow(letter: Letter, least: Letter): boolean {
  return LETTERS.indexOf(letter) > LETTERS.indexOf(least);
}

const NO_INPUT: Tool["input"] = { type: "object", properties: {} };
const hashes = new WeakMap<Tool, string>();

/** A hash of all that a tool is: its text, its schemas, and where its calls go. */
export function toolHash(tool: Tool): string {
  // `related` describes other tools, so it has no bearing on this one's grade.
  const own = () => JSON.stringify({ ...tool, related: undefined });
  const hash = hashes.get(tool) ?? `sha256:${createHash("sha256").update(own()).digest("hex")}`;
  hashes.set(tool, hash);
  return hash;
}

/** A tool without its schemas and long text, to tell whether it can be called. Its `toolHash` is the whole tool's. */
export function toOutline(tool: Tool): Tool {
  const { input, output, details, examples, related, undo, ...rest } = tool;
  const outline: Tool = { ...rest, input: NO_INPUT };
  hashes.set(outline, toolHash(tool));
  return outline;
}

/** Why `grade` is stale for `tool` as it is now, if it is. */
export function stalenessOf(grade: Grade, tool: Tool, maxAgeDays = 30): Staleness | undefined {
  if (grade.tool_hash !== toolHash(tool)) return "changed";
  return Date.now() - Date.parse(grade.graded_at) > maxAgeDays * DAY_MS ? "aged" : undefined;
}
