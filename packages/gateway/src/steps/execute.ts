import { type Failure, ToolrailError } from "@toolrail/error-shape";
import { type Delivery, SendError } from "@toolrail/idempotency";
import {
  type Args,
  type ExecuteOptions,
  type Executor,
  type Outcome,
  type Preview,
  type Reply,
  type Tool,
  toPlainJson,
} from "@toolrail/schema-core";
import { isReference, mapReferences, referencesIn } from "@toolrail/schema-core/calls";
import type { Scope } from "../types.ts";
import { droppingCache } from "./cache.ts";
import { pinning } from "./pins.ts";

function executorFor(scope: Scope, { name, binding, concealed, masked }: Tool): Executor {
  const executor = scope.executors[binding.kind];
  if (executor) return concealed || masked ? pinning(scope, executor) : executor;
  throw new ToolrailError(
    "TOOL_DISABLED",
    `${name} needs an executor for ${binding.kind}`,
    "Ask a person to give the gateway one.",
  );
}

/** Every payload passes here, so this is where a request comes across its secrets. */
export async function execute(scope: Scope, tool: Tool, args: Args, options?: ExecuteOptions): Promise<Outcome> {
  const { secrets, signal } = scope;
  secrets.notePayload(tool, "input", args);
  const outcome = await executorFor(scope, tool).execute(tool, args, { signal, ...options });
  for (const part of outcome.ok ? [outcome.data, outcome.content] : [outcome.error.upstream])
    secrets.notePayload(tool, "output", part);
  return outcome;
}

export function preview(scope: Scope, tool: Tool, args: Args): Promise<Preview> {
  scope.secrets.notePayload(tool, "input", args);
  return executorFor(scope, tool).preview(tool, args);
}

/** A request with its references written out; or just its arguments, if it cannot be built without their values. */
export async function previewPending(scope: Scope, tool: Tool, args: Args): Promise<Preview> {
  const unbuilt = () => ({ ok: true as const, request: { args: toPlainJson(args) } });
  if (isReference(args)) return unbuilt();
  const previewed = await preview(scope, tool, mapReferences(args, ({ $from }) => $from) as Args);
  const [argument = ""] = (!previewed.ok && previewed.error.path?.split(/[.[]/)) || [];
  return referencesIn(args[argument]).length > 0 ? unbuilt() : previewed;
}

/** A step's success. Its failure is thrown, in the form in which the ledger reads how far the request got. */
export function orThrow<Step extends { ok: boolean }>(result: Step): Exclude<Step, { ok: false }> {
  if (result.ok) return result as Exclude<Step, { ok: false }>;
  const { delivery = "not_sent", error } = result as Step & Failure & { delivery?: Delivery };
  throw new SendError(delivery, error);
}

/** Sends a write for the ledger. */
export async function sendWrite(
  scope: Scope,
  tool: Tool,
  args: Args,
  headers?: Record<string, string>,
  isResend = false,
): Promise<Reply> {
  // A cancellation stops it only before it is sent: cutting it off later would leave its outcome unknown.
  const send = () =>
    execute(scope, tool, args, { headers, ...(!scope.signal?.aborted && { signal: scope.forceSignal }) });
  const outcome = await droppingCache(scope, tool, send);
  if (outcome.ok || outcome.delivery !== "refused") return orThrow(outcome);
  const { code, status } = outcome.error;
  // Turned away at the door, so the key is still good. On a resend, 403 and 409 say nothing of the first try either.
  const isUnheard = code === "RATE_LIMITED" || status === 401 || (isResend && (status === 403 || status === 409));
  return orThrow({ ...outcome, delivery: isUnheard ? "not_sent" : "refused" });
}
