import {
  checkOptions,
  type Failure,
  failure,
  type OptionRules,
  type ToolError,
  toFailure,
} from "@toolrail/error-shape";
import { fingerprint } from "../fingerprint.ts";
import { isLedgerError } from "../ledger/errors.ts";
import { type GuardStore, memoryGuardStore, type Streak } from "./store.ts";

/** How strict a guard is. */
export type GuardOptions = {
  /** In memory by default. */
  store?: GuardStore;
  /** How many identical failures are let through. 3 by default. */
  limit?: number;
  /** How long a failure is remembered. 300 by default. */
  cool_down_seconds?: number;
};

/** What makes two calls the same, and what ends their streak. */
export type GuardedCall = {
  caller?: string;
  tool: string;
  args: unknown;
  /** A successful write lifts the guard from every call that shares a scope with it: it may have fixed the cause. */
  scopes?: string[];
  /** Whether a success is such a write. */
  is_write?: boolean;
  /** Returns what the failure may depend on, such as the schema and the credential. A change lifts the guard. */
  version?(): string | Promise<string>;
  /** Called before a call is blocked. Return true to allow it, for example when the ledger can replay its key. */
  isExempt?(): Promise<boolean>;
};

/** Stops a caller from repeating a call that keeps failing in the same way. A throw is a failure like any other. */
export type Guard = <Result extends { ok: true; replayed?: boolean } | Failure>(
  call: GuardedCall,
  run: () => Promise<Result>,
) => Promise<Result | Failure>;

/** These codes mean that the call was postponed, not that it failed. */
const NOT_FAILURES = new Set(["CONFIRMATION_REQUIRED", "CANCELLED"]);

const OPTIONS: OptionRules<GuardOptions> = { store: "object", limit: "number", cool_down_seconds: "number" };

/**
 * Makes a repeat guard. If its store fails, calls go through: it is there to save effort, not to keep data safe.
 *
 * @example
 * const guard = createGuard();
 * const result = await guard({ tool: "search", args }, async () => ({ ok: true, data: await search(args) }));
 */
export function createGuard(options: GuardOptions = {}): Guard {
  checkOptions(options, OPTIONS, "options");
  const { store = memoryGuardStore(), limit = 3, cool_down_seconds = 300 } = options;
  const guard: Guard = async (call, run) => {
    const { caller = "local", scopes = [""], version = () => "" } = call;
    const id = fingerprint([caller, call.tool, call.args]);
    const streak = await store.get(id).catch(() => undefined);
    if (streak && streak.count >= limit && streak.version === (await version()) && !(await call.isExempt?.()))
      return repeated(streak);

    const result = await run().catch(toFailure);
    const remember = async () => {
      if (!result.ok) {
        const { error } = result;
        if (isLedgerError(error) || NOT_FAILURES.has(error.code)) return;
        // Once the guard blocks the call, the API's own Retry-After replaces our cool-down.
        const isLast = (streak?.count ?? 0) + 1 >= limit;
        const seconds_left = (isLast && error.retry_after_seconds) || cool_down_seconds;
        await store.add(id, { scopes, version: await version(), signature: hashFailure(error), error, seconds_left });
      } else if (!result.replayed) {
        if (streak) await store.clear(id);
        for (const scope of call.is_write ? scopes : []) await store.clearScope(scope);
      }
    };
    await remember().catch(() => undefined);
    return result;
  };
  return (call, run) => guard(call, run).catch(toFailure);
}

/** A hash that identifies a failure. It leaves out what differs between attempts: the API's text, and our write ids. */
function hashFailure({ code, status, path, message }: ToolError): string {
  return fingerprint([code, status, path, message.replace(/\bw_\w+/g, "")]);
}

function repeated({ error, count, seconds_left }: Streak): Failure {
  const { corrected_example, ...cause } = error;
  const instead = corrected_example
    ? error.next_step
    : `Change the arguments, search for another tool, or tell a person. The advice for the cause was: ${error.next_step}`;
  return failure(
    "REPEATED_FAILURE",
    `This call has failed ${count} times in the same way, so it was not sent again: ${error.message}`,
    instead,
    {
      safe_to_retry: error.safe_to_retry,
      cause,
      ...(corrected_example && { corrected_example }),
      retry_after_seconds: Math.ceil(seconds_left),
    },
  );
}
