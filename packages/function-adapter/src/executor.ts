import { once } from "node:events";
import { type Failure, failure, toFailure } from "@toolrail/error-shape";
import { type Args, type Executor, type Outcome, type Tool, toPlainJson } from "@toolrail/schema-core";

export type Runnable = {
  parse(args: Args): Promise<{ ok: true; value: unknown } | Failure>;
  run(args: unknown, context: { signal: AbortSignal }): unknown;
  /** If set, an empty result means that the object no longer exists. */
  mustFind?: boolean;
};

/** Runs `functions` by their tools' names. */
export function functionExecutor(functions: ReadonlyMap<string, Runnable>, seconds: number): Executor {
  async function prepare(
    { name }: Tool,
    args: Args,
  ): Promise<{ ok: true; runnable: Runnable; parsed: unknown } | Failure> {
    const runnable = functions.get(name);
    if (!runnable) return failure("UNKNOWN_TOOL", `This program has no function ${name}`, "Search for the tool.");
    const parsed = await runnable.parse(args);
    return parsed.ok ? { ok: true, runnable, parsed: parsed.value } : parsed;
  }

  return {
    async preview(tool, args) {
      const prepared = await prepare(tool, args).catch(toFailure);
      return prepared.ok ? { ok: true, request: toPlainJson({ function: tool.name, args }) } : prepared;
    },
    async execute(tool, args, { signal } = {}) {
      const prepared = await prepare(tool, args).catch(toFailure);
      if (!prepared.ok) return { ...prepared, delivery: "not_sent" };
      if (signal?.aborted) return { ...failure("CANCELLED", "It was cancelled", "Call again."), delivery: "not_sent" };
      return runWithTimeout(tool, prepared.runnable, prepared.parsed, seconds, signal);
    },
  };
}

/**
 * Runs a function with a time limit. It cannot be stopped, so on a timeout or cancellation its signal is aborted and
 * its result is ignored.
 */
async function runWithTimeout(tool: Tool, runnable: Runnable, args: unknown, seconds: number, cancel?: AbortSignal) {
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, seconds * 1000);
  cancel?.addEventListener("abort", abort);
  try {
    const result = await Promise.race([once(stop.signal, "abort"), runnable.run(args, { signal: stop.signal })]);
    stop.signal.throwIfAborted();
    return toReply(result, runnable);
  } catch (thrown) {
    if (!stop.signal.aborted) return thrownToOutcome(tool, thrown);
    return cancel?.aborted
      ? unknownOutcome(tool, "CANCELLED", `${tool.name} was cancelled while it ran`)
      : unknownOutcome(tool, "TIMEOUT", `${tool.name} did not finish in ${seconds} s`);
  } finally {
    clearTimeout(timer);
    cancel?.removeEventListener("abort", abort);
  }
}

function toReply(result: unknown, { mustFind }: Runnable): Outcome {
  if (mustFind && (result ?? null) === null) {
    return { ...failure("UPSTREAM_ERROR", "It is gone", "Do without it.", { status: 404 }), delivery: "refused" };
  }
  try {
    return { ok: true, status: 200, data: toPlainJson(result ?? null) };
  } catch {
    return { ok: true, status: 200, data: null, warnings: ["It ran, but what it returned is not JSON"] };
  }
}

function thrownToOutcome(tool: Tool, thrown: unknown): Outcome {
  const { error } = toFailure(thrown);
  if (error.code !== "INTERNAL_ERROR") return { ok: false, error, delivery: "refused" };
  // The message may contain anything that the function read, so it goes under `upstream`, like an API's error text.
  return unknownOutcome(tool, "UPSTREAM_ERROR", `${tool.name} failed`, { upstream: error.message });
}

function unknownOutcome({ effect }: Tool, code: string, message: string, details = {}): Outcome {
  const isRead = effect === "read";
  const nextStep = isRead ? "Try again later." : "Find out whether it took effect before sending it again.";
  return { ...failure(code, message, nextStep, { ...details, safe_to_retry: isRead }), delivery: "unknown" };
}
