import type { Failure } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import type { Grade, Judgement } from "@toolrail/schema-core/catalog";

export type Success = {
  ok: true;
  status?: number;
  data?: unknown;
  media_type?: string;
  write_id?: string;
  undoable?: boolean;
};

/** What the grader reads of a call's result. A gateway's fits. */
export type CallResult = Success | Failure;

/** Calls a tool as a gateway does with `pretest: true`. It never throws. */
export type Call = (request: { tool: string; args: Args }, signal?: AbortSignal) => Promise<CallResult>;

/** The names of the first `limit` tools of a namespace that these words find. */
export type Search = (query: string, among: { namespace: string; limit: number }) => Promise<string[]>;

/** A model that answers one prompt at a time, with no memory of the others. */
export type Judge = { name: string; complete(prompt: string, signal?: AbortSignal): Promise<string> };

/** How far grading has got. */
export type Progress = { stage: "design" | "pretest" | "judge"; done: number; total: number };

/** The options of `gradeTools`. */
export type GradeOptions = {
  /** Without it nothing is called, and a pretest that is still current is kept. */
  call?: Call;
  /** Whether a tool could be called, as a gateway's `operator.callable` says. Without it no write is run. */
  callable?(request: { tool: string }): Promise<CallResult>;
  /** Undoes a write by its id. Without it no write is run. */
  undo?(write_id: string): Promise<CallResult>;
  search?: Search;
  judge?: Judge;
  /** Scores from elsewhere, by tool. They take the judge's place. */
  judgements?: ReadonlyMap<string, Judgement>;
  /** The whole namespace, when only some of it is graded. Its other reads are called only to supply ids. */
  neighbours?: readonly Tool[];
  /** The tools that tasks use as steps, where they are not among the neighbours. */
  inner?: readonly Tool[];
  /** The last grades. What is still current in them is not done again. */
  previous?: readonly Grade[];
  /** Do everything again. */
  force?: boolean;
  /** Values for arguments, by name. */
  values?: Args;
  max_age_days?: number;
  /** For each host: 4 by default. */
  concurrency?: number;
  /** For each host: 10 by default. */
  requests_per_second?: number;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
};

/** A tool's grade, and how it differs from the last. `reused` marks a pretest that was not run again. */
export type Graded = { grade: Grade; reused: boolean; drift: string[] };

/** The result of grading. `left_write` is a write that could not be undone, which a person must check. */
export type Grading = { tools: Graded[]; warnings: string[]; left_write?: { tool: string; write_id?: string } };
