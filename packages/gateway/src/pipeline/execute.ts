import { type Failure, ToolrailError, toFailure } from "@toolrail/error-shape";
import { type Delivery, SendError } from "@toolrail/idempotency";
import {
  type Args,
  type Credentials,
  type ExecuteOptions,
  type Outcome,
  type Preview,
  type Reply,
  type Tool,
  toPlainJson,
} from "@toolrail/schema-core";
import { credentialVariables, isReference, mapReferences, referencesIn } from "@toolrail/schema-core/calls";
import { isShared, yieldIfBusy } from "@toolrail/workers";
import { findCookieJar, managedAccount, resolveCredentials } from "../credentials.ts";
import { invalidatingCache } from "../middleware/cache.ts";
import { withPinnedArguments } from "./pins.ts";
import type { RequestContext } from "./types.ts";

const MAX_RESENDS = 4;

const isUnauthorized = (outcome: Outcome) =>
  !outcome.ok && outcome.error.status === 401 && outcome.delivery !== "unknown";

/** Sends a write for the ledger. A failure is thrown, and says whether the API may have acted on the request. */
export async function sendWrite(
  context: RequestContext,
  tool: Tool,
  args: Args,
  headers?: Record<string, string>,
  isResend = false,
): Promise<Reply> {
  // Cancelling stops a write only before it is sent, because cutting it off later would leave its outcome unknown.
  const send = () =>
    execute(context, tool, args, { headers, ...(!context.signal?.aborted && { signal: context.forceSignal }) });
  const outcome = await invalidatingCache(context, tool, send);
  await yieldIfBusy(context.caller);
  if (outcome.ok || outcome.delivery !== "refused") return orThrow(outcome);
  const { code, status } = outcome.error;
  // After a rate limit or a 401 the API has not processed the write, so it counts as not sent and the key stays usable.
  // A 403 or 409 on a resend is treated the same way, because it does not show what became of the first attempt.
  const wasIgnored = code === "RATE_LIMITED" || status === 401 || (isResend && (status === 403 || status === 409));
  return orThrow({ ...outcome, delivery: wasIgnored ? "not_sent" : "refused" });
}

/** Hands a call to its executor. Every payload passes through here, so this is where their secrets are noted. */
export async function execute(
  context: RequestContext,
  tool: Tool,
  args: Args,
  options?: ExecuteOptions,
): Promise<Outcome> {
  const { secrets, signal } = context;
  secrets.notePayload(tool, "input", args);
  const prepared = await context.stages
    .beforeSend(context, tool, args)
    .then(() => prepareExecutor(context, tool))
    .catch(toFailure);
  if ("error" in prepared) return { ...prepared, delivery: "not_sent" };
  const caller = isShared() ? context.caller : undefined;
  const send = ({ executor, options: own }: Prepared) =>
    executor.execute(tool, args, { signal, caller, ...own, ...options });
  let [sent, outcome] = [prepared, await send(prepared)];
  // After a 401 the API has done nothing, so even a write can be sent again with a renewed credential.
  for (let resends = 0; resends < MAX_RESENDS && isUnauthorized(outcome); resends++) {
    // A renewal is forced only once. After that, a new value means that the last one expired on its way.
    const renewed = await prepareExecutor(context, tool, resends === 0 ? sent.credentials : undefined).catch(toFailure);
    if ("error" in renewed) return { ...renewed, delivery: "not_sent" };
    if (credentialVariables(tool).every((name) => renewed.credentials(name) === sent.credentials(name))) break;
    [sent, outcome] = [renewed, await send(renewed)];
  }
  for (const part of outcome.ok ? [outcome.data, outcome.content] : [outcome.error.upstream])
    secrets.notePayload(tool, "output", part);
  return outcome;
}

/** Builds the request that a call would send, without sending it. */
export async function preview(context: RequestContext, tool: Tool, args: Args): Promise<Preview> {
  context.secrets.notePayload(tool, "input", args);
  const { executor, options } = await prepareExecutor(context, tool);
  return executor.preview(tool, args, options);
}

/** `preview` for arguments that refer to earlier replies. If the request needs their values, only the arguments are shown. */
export async function previewWithReferences(context: RequestContext, tool: Tool, args: Args): Promise<Preview> {
  const argumentsOnly = () => ({ ok: true as const, request: { args: toPlainJson(args) } });
  if (isReference(args)) return argumentsOnly();
  const previewed = await preview(context, tool, mapReferences(args, ({ $from }) => $from) as Args);
  const [argument = ""] = (!previewed.ok && previewed.error.path?.split(/[.[]/)) || [];
  return referencesIn(args[argument]).length > 0 ? argumentsOnly() : previewed;
}

type Prepared = Awaited<ReturnType<typeof prepareExecutor>>;

async function prepareExecutor(context: RequestContext, tool: Tool, rejected?: Credentials) {
  const { kind } = tool.binding;
  const executor = context.executors[kind];
  if (!executor) {
    throw new ToolrailError(
      "TOOL_DISABLED",
      `${tool.name} needs an executor for ${kind}`,
      "Ask a person to give the gateway one.",
    );
  }
  const credentials = await resolveCredentials(context, tool, rejected);
  const cookies = await findCookieJar(context, tool);
  const account = await managedAccount(context, tool);
  return {
    credentials,
    executor: tool.concealed || tool.masked ? withPinnedArguments(executor, credentials) : executor,
    // If the gateway was given no provider, an executor keeps the credentials that it was made with.
    options: context.hasCredentialProvider
      ? { credentials, ...(cookies && { cookies }), ...(account && { account }) }
      : {},
  };
}

/** Returns a successful result. A failure is thrown as a `SendError`, which tells the ledger how far the request got. */
export function orThrow<Step extends { ok: boolean }>(result: Step): Exclude<Step, { ok: false }> {
  if (result.ok) return result as Exclude<Step, { ok: false }>;
  const { delivery = "not_sent", error } = result as Step & Failure & { delivery?: Delivery };
  throw new SendError(delivery, error);
}
