import { setTimeout as sleep } from "node:timers/promises";
import { type Failure, failure, isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Outcome, Reply, Tool } from "@toolrail/schema-core";
import { shorten, withWarning } from "@toolrail/schema-core/calls";
import { aroundExecutors } from "../pipeline/around-executors.ts";
import type { RequestContext, WholeResult } from "../pipeline/types.ts";
import { findJob, type JobCall } from "./find.ts";

const MAX_WAIT_SECONDS = 3600;
const MAX_PAUSE_MILLISECONDS = 5000;

const FAILED = /fail|error|cancell?ed|abort|reject|timed?[_ -]?out|expired|terminated/i;
const SUCCEEDED = /^(succe|complete|done|finished|processed|ok$|ready|published)/i;

const NO_TOOL = "The API has only accepted the work, and no tool was found that reports on it. Check with a read.";

/** Makes the call that reports on a job, through the pipeline. */
export type ReadJob = (context: RequestContext, call: JobCall) => Promise<WholeResult>;

type Report = { ok: true; status?: number; data?: unknown } | Failure;
type State = "running" | "succeeded" | "failed" | "unknown";

/** Adds to a 202 the call that reports on its job. */
export async function withJob(context: RequestContext, tool: Tool, result: Exclude<WholeResult, Failure>) {
  const call = await findJob(context, tool, result).catch(() => undefined);
  return call ? { ...result, job: { ...call, state: "accepted" as const } } : result;
}

/** A context in which `tool` returns only when its job has ended. The ledger therefore records how the job ended. */
export function waitingForJob(context: RequestContext, tool: Tool, seconds: number, readJob: ReadJob): RequestContext {
  if (typeof seconds !== "number" || !(seconds >= 0 && seconds <= MAX_WAIT_SECONDS)) {
    const message = `wait_seconds must be a number from 0 to ${MAX_WAIT_SECONDS}`;
    throw new ToolrailError("INVALID_ARGUMENT", message, "Correct it, then call again.", { path: "wait_seconds" });
  }
  const uncached = { ...context, stages: { ...context.stages, aroundRead: [] } };

  async function poll<Last extends Report>(read: () => Promise<Last>): Promise<Last> {
    const endsAt = performance.now() + seconds * 1000;
    for (let pause = 100; ; pause = Math.min(pause * 2, MAX_PAUSE_MILLISECONDS)) {
      const report = await read();
      const left = endsAt - performance.now();
      if (stateOf(report) !== "running" || left <= 0) return report;
      await sleep(Math.min(pause, left), undefined, { signal: context.signal }).catch(() => undefined);
      if (context.signal?.aborted) return report;
    }
  }

  async function follow(reply: Reply): Promise<Outcome> {
    const call = await findJob(context, tool, reply).catch(() => undefined);
    if (!call) return withWarning(reply, NO_TOOL);
    const report = await poll(() => readJob(uncached, call));
    const state = stateOf(report);
    const data = report.ok ? report.data : report.error.upstream;
    if (state === "failed") {
      const message = "The API accepted the work, but its job failed";
      const nextStep = "Read the cause in upstream, and check whether part of the work was done before you call again.";
      const details = { status: reply.status, upstream: shorten(data), safe_to_retry: false };
      return { ...failure("UPSTREAM_ERROR", message, nextStep, details), delivery: "refused" };
    }
    const result = { ...reply, job: { ...call, state, ...(data !== undefined && { data: shorten(data) }) } };
    if (state === "succeeded") return result;
    const cause = report.ok ? "The job has not ended yet" : `The job could not be read: ${report.error.message}`;
    return withWarning(result, `${cause}. Do not repeat the write; call ${call.tool} with job.args.`);
  }

  return aroundExecutors(context, tool, (executor) => ({
    async execute(...call) {
      const run = () => executor.execute(...call);
      const outcome = await run();
      if (!outcome.ok) return outcome;
      const isRunning = stateOf(outcome) === "running";
      // A read with no address to go to is itself the report on a job.
      if (tool.effect === "read" && !outcome.location) return isRunning ? poll(run) : outcome;
      return outcome.status === 202 || isOperation(outcome.data) ? follow(outcome) : outcome;
    },
  }));
}

/** Google's APIs answer 200 with a long-running operation, which leaves `done` out until it is true. */
const isOperation = (data: unknown) => isRecord(data) && /(^|\/)operations\//.test(String(data.name));

function stateOf(report: Report): State {
  // A report that says "failed" may have been turned into an error already.
  if (!report.ok) {
    const { status = 0, upstream } = report.error;
    return status >= 200 && status < 300 && stateIn(upstream) === "failed" ? "failed" : "unknown";
  }
  return stateIn(report.data) ?? (report.status === 202 ? "running" : "succeeded");
}

function stateIn(data: unknown): State | undefined {
  if (!isRecord(data)) return undefined;
  const ended = data.error || FAILED.test(String(data.conclusion)) ? "failed" : "succeeded";
  const flag = [data.done, data.completed, data.finished].find((value) => typeof value === "boolean");
  const word = [data.status, data.state, data.phase, data.provisioningState].find((value) => typeof value === "string");
  if (word && FAILED.test(word)) return "failed";
  if (flag !== undefined || isOperation(data)) return flag ? ended : "running";
  if (word) return SUCCEEDED.test(word) ? ended : "running";
  return [data.job, data.task, data.operation, data.data, data.properties, data.status].map(stateIn).find(Boolean);
}
