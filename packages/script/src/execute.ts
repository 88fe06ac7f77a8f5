import { failure, type ToolError, toFailure } from "@toolrail/error-shape";
import type { Pipeline } from "@toolrail/gateway";
import { fingerprint } from "@toolrail/idempotency";
import { checkGuestValue, SandboxError, withSandbox } from "@toolrail/sandbox";
import { jsonBytes } from "@toolrail/schema-core/calls";
import { createSlots } from "@toolrail/workers";
import * as v from "valibot";
import { guestSetup, type Start } from "./guest.ts";

const LIMITS = { seconds: 10, megabytes: 128 };
const MAX_CALLS = 5000;
const MAX_READ_MEGABYTES = 128;
const MAX_MINUTES = 10;
const MAX_LOG_CHARACTERS = 4000;
const CONCURRENT_CALLS = 8;
// Scripts take half of the sandbox's slots at most.
const slots = createSlots({ name: "scripts", total: 6, perCaller: 2, reserved: 3, maxWaiting: { jobs: 64 } });

const guestRequest = v.object({
  tool: v.string(),
  args: v.optional(v.unknown(), {}),
  cursor: v.optional(v.number()),
  is_list: v.optional(v.boolean()),
  writes: v.number(),
});
const guestResult = v.object({
  value: v.optional(v.unknown()),
  thrown: v.optional(v.object({ message: v.string(), line: v.number(), failure: v.optional(v.unknown()) })),
  logs: v.array(v.string()),
});

/** One call of a script. */
export type Step = {
  /** The same for each call of this tool with these arguments. */
  hash: string;
  /** How many writes the script had seen end when it made this call. */
  writes: number;
  /** How many identical calls came before it. */
  repeat: number;
  request: { tool: string; args: unknown };
  page: unknown;
  isList: boolean;
  /** Resolves once every earlier call has been answered. Rejects if the execution has ended by then. */
  turn(): Promise<void>;
};

/** The answer to a step. A script can catch its `error`. */
export type Answer = { data?: unknown; error?: ToolError; next_page?: unknown; is_write?: true; is_unknown?: true };

/** How an execution ended. */
export type Ending = { value?: unknown; error?: ToolError; logs: string[] };

/** Answers a script's calls. If either function throws, the execution ends, and the script cannot catch that. */
export type Host = { perform(step: Step): Promise<Answer>; onAnswer?(step: Step, answer: Answer): void };

/**
 * Executes a script once. Its calls run side by side but are answered in the order in which they were made, so the same
 * answers always lead it down the same path. No call is still running when this returns.
 */
export async function execute(pipeline: Pipeline, code: string, start: Start, host: Host): Promise<Ending> {
  const { caller, signal } = pipeline;
  const cursors: Pick<Step, "request" | "page">[] = [];
  const counts = new Map<string, number>();
  let deadline = Number.POSITIVE_INFINITY;
  let previous: Promise<unknown> = Promise.resolve();
  let bytesRead = 0;
  let hasEnded = false;

  function checkRunning(): void {
    if (hasEnded || signal?.aborted) throw new SandboxError("was stopped");
    if (performance.now() > deadline) throw new SandboxError(`ran for more than ${MAX_MINUTES} minutes`);
  }

  function request(sent: unknown): Promise<unknown> {
    checkRunning();
    const { tool, args, cursor, is_list = false, writes } = checkGuestValue(guestRequest, sent);
    // A page is trusted, so it stays here with its call, and the script has only a number for it.
    const target = cursor === undefined ? { request: { tool, args }, page: undefined } : cursors[cursor];
    if (!target) throw new SandboxError("broke the sandbox's rules");
    const hash = fingerprint(target);
    const repeat = counts.get(hash) ?? 0;
    counts.set(hash, repeat + 1);
    const earlier = previous;
    const step: Step = {
      ...target,
      hash,
      writes,
      repeat,
      isList: is_list,
      turn: () => earlier.then(checkRunning),
    };
    previous = Promise.allSettled([earlier, host.perform(step)]).then(([before, own]) => {
      if (before.status === "rejected") throw before.reason;
      if (own.status === "rejected") throw own.reason;
      // Every reply is kept until the run ends, for its journal and for masking.
      bytesRead += jsonBytes(own.value);
      if (bytesRead > MAX_READ_MEGABYTES * 2 ** 20) throw new SandboxError(`read more than ${MAX_READ_MEGABYTES} MB`);
      host.onAnswer?.(step, own.value);
      const { next_page: page, ...answer } = own.value;
      return page === undefined ? answer : { ...answer, cursor: cursors.push({ request: step.request, page }) - 1 };
    });
    return previous;
  }

  /** This is answered in turn like a call, since its timing must not change the script's path. */
  function isWrite(tool: unknown): Promise<unknown> {
    const effect = pipeline.effect(checkGuestValue(v.string(), tool));
    previous = Promise.allSettled([previous, effect]).then(([before, own]) => {
      if (before.status === "rejected") throw before.reason;
      return own.status === "fulfilled" && (own.value ?? "read") !== "read";
    });
    return previous;
  }

  const options = { limits: LIMITS, signal, maxRequests: MAX_CALLS, concurrency: CONCURRENT_CALLS };
  try {
    const returned = await slots.run(caller, () => {
      deadline = performance.now() + MAX_MINUTES * 60_000;
      const source = `export default async function () { ${code}\n}`;
      return withSandbox(source, { ...options, functions: { request, isWrite }, setup: guestSetup(start) }, (call) =>
        call("main"),
      );
    });
    const { value, thrown, logs } = checkGuestValue(guestResult, returned);
    if (!thrown) return { value, logs: cutLogs(logs) };
    const { message, line, failure: cause } = thrown;
    const error = scriptFailed(`threw${line ? ` at line ${line}` : ""}: ${message}`, {
      line: line || undefined,
      cause,
    });
    return { error, logs: cutLogs(logs) };
  } catch (thrown) {
    hasEnded = true;
    // A write that is still under way may end with an unknown outcome, which matters more than the script's own error.
    const reason = await previous.then(
      () => thrown,
      (error: unknown) => (error instanceof SandboxError ? thrown : error),
    );
    return { error: toError(reason, signal), logs: [] };
  }
}

function toError(reason: unknown, signal: AbortSignal | undefined): ToolError {
  if (signal?.aborted && (reason instanceof SandboxError || (reason as Error).name === "AbortError"))
    return failure("CANCELLED", "The run was cancelled", "Send it again to go on.").error;
  if (!(reason instanceof SandboxError)) return toFailure(reason).error;
  return scriptFailed([reason.message, reason.thrown].filter(Boolean).join(": "));
}

/** The error of a script that threw or passed a limit. */
export const scriptFailed = (what: string, details = {}): ToolError =>
  failure(
    "SCRIPT_FAILED",
    `The script ${what}`,
    "Correct it, and send it again. It is JavaScript, without types.",
    details,
  ).error;

function cutLogs(logs: string[]): string[] {
  const kept: string[] = [];
  let room = MAX_LOG_CHARACTERS;
  for (const line of logs) {
    if (line.length >= room)
      return [...kept, `${[...line.slice(0, room + 1)].slice(0, -1).join("")}… The rest of the log was cut.`];
    room -= line.length + 1;
    kept.push(line);
  }
  return kept;
}
