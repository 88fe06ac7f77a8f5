import { type Failure, failure } from "@toolrail/error-shape";
import type { Limits } from "@toolrail/sandbox";
import type { Args, ExecuteOptions, Outcome, Reply } from "@toolrail/schema-core";
import { checkReply, withWarning } from "@toolrail/schema-core/calls";
import type { HttpRelay } from "@toolrail/schema-core/http";
import type { FlowMcpTool } from "../binding.ts";
import { createFetchProxy } from "./fetch-proxy.ts";
import { type HookResult, runHooks } from "./hooks.ts";
import { decideOutcome, thrownToFailure } from "./outcome.ts";
import { declaredRequest, toFetchRequest } from "./request.ts";

/** What a call needs from its executor. `enqueue` delays work while its schema is using its share of sandboxes. */
export type CallContext = {
  http: HttpRelay;
  limits: Limits;
  closing: AbortSignal;
  enqueue(schema: string, work: () => Promise<HookResult>): Promise<HookResult>;
};

/** Runs one call within its time limit. It never throws, and it waits for every request that it started. */
export async function runCall(
  context: CallContext,
  tool: FlowMcpTool,
  given: Args,
  options: ExecuteOptions,
): Promise<Outcome> {
  const { binding } = tool;
  const { handlers, timeout_seconds } = binding;
  const { signal, stop, reason } = createDeadline(timeout_seconds, [context.closing, options.signal]);
  const proxy = createFetchProxy(tool, context.http, { ...options, signal });
  const args = { ...given, ...proxy.pinned };
  let reply: Outcome | undefined;

  async function run(): Promise<HookResult> {
    const struct = declaredRequest(binding, args, proxy.placeholders);
    if (!handlers) return proxy.send(toFetchRequest(struct));
    const onReply = (outcome: Outcome) => {
      reply = outcome;
    };
    return context.enqueue(handlers.digest, () =>
      runHooks({ handlers, struct, args, proxy, onReply }, { limits: context.limits, signal }),
    );
  }

  const hookResult = await run().catch((thrown: unknown) => ({ thrown }));
  const stopped = reason();
  stop();
  const isRead = tool.effect === "read";
  // A write is judged by the API's own replies. A read is judged by what its handler made of them.
  const requests = (await proxy.settled()).map((request) =>
    request.isWrite ? { ...request, outcome: checkReply(tool, args, request.outcome) } : request,
  );
  if (!("thrown" in hookResult)) {
    const isInterrupted = stopped && !("data" in hookResult || ("outcome" in hookResult && hookResult.outcome.ok));
    const outcome = decideOutcome(isInterrupted ? stopped : hookResult, requests, isRead);
    return proxy.mask(isRead ? checkReply(tool, args, outcome) : outcome);
  }
  const problem = stopped ?? thrownToFailure(hookResult.thrown, requests);
  return proxy.mask(
    decideOutcome(reply?.ok && !isRead ? { outcome: originalReply(reply, problem) } : problem, requests, isRead),
  );
}

/** Returns the API's own reply. The write has happened, so a hook that fails afterwards is only a warning. */
function originalReply(reply: Reply, { error }: Failure): Reply {
  const warning = `The write succeeded, and this is the API's own reply. ${error.message}.`;
  return withWarning(reply, warning);
}

/** Creates a signal that aborts after `seconds`, when one of `others` aborts, or when `stop` is called. */
function createDeadline(seconds: number, others: (AbortSignal | undefined)[]) {
  const controller = new AbortController();
  const end = (reason?: Failure) => controller.abort(reason);
  const cancel = () => end(failure("CANCELLED", "The call was cancelled", "Call again if it is still wanted."));
  const nextStep = "Call again and ask for less, or ask a person to raise timeout_seconds.";
  const timer = setTimeout(
    () => end(failure("TIMEOUT", `The call did not finish within ${seconds} s`, nextStep)),
    seconds * 1000,
  );
  for (const other of others) {
    if (other?.aborted) cancel();
    other?.addEventListener("abort", cancel);
  }
  return {
    signal: controller.signal,
    reason: (): Failure | undefined => controller.signal.reason,
    stop() {
      clearTimeout(timer);
      for (const other of others) other?.removeEventListener("abort", cancel);
      end();
    },
  };
}
