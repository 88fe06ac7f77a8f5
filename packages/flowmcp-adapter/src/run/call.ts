import { type Failure, failure } from "@toolrail/error-shape";
import type { Limits } from "@toolrail/sandbox";
import type { Args, ExecuteOptions, Outcome, Reply } from "@toolrail/schema-core";
import { checkReply, withWarning } from "@toolrail/schema-core/calls";
import type { HttpRelay } from "@toolrail/schema-core/http";
import type { FlowMcpTool } from "../binding.ts";
import { conclude, toFault } from "./conclude.ts";
import { createCourier } from "./courier.ts";
import { type Ending, runHooks } from "./hooks.ts";
import { declaredRequest, toFetchRequest } from "./request.ts";

/** What calls are run with. `inTurn` holds one back while its schema has its share of sandboxes. */
export type Means = {
  http: HttpRelay;
  limits: Limits;
  closing: AbortSignal;
  inTurn(schema: string, work: () => Promise<Ending>): Promise<Ending>;
};

/** One call, within its time limit. It never throws, and leaves no request under way. */
export async function runCall(means: Means, tool: FlowMcpTool, given: Args, options: ExecuteOptions): Promise<Outcome> {
  const { binding } = tool;
  const { handlers, timeout_seconds } = binding;
  const { signal, stop, reason } = stopper(timeout_seconds, [means.closing, options.signal]);
  const courier = createCourier(tool, means.http, { ...options, signal });
  const args = { ...given, ...courier.pinned };
  let reply: Outcome | undefined;

  async function run(): Promise<Ending> {
    const struct = declaredRequest(binding, args, courier.placeholders);
    if (!handlers) return courier.send(toFetchRequest(struct));
    const onReply = (outcome: Outcome) => {
      reply = outcome;
    };
    return means.inTurn(handlers.digest, () =>
      runHooks({ handlers, struct, args, courier, onReply }, { limits: means.limits, signal }),
    );
  }

  const ending = await run().catch((thrown: unknown) => ({ thrown }));
  const stopped = reason();
  stop();
  const isRead = tool.effect === "read";
  // A write is judged by the API's own replies. A read is judged by what its handler made of them.
  const trips = (await courier.settled()).map((trip) =>
    trip.isWrite ? { ...trip, outcome: checkReply(tool, args, trip.outcome) } : trip,
  );
  if (!("thrown" in ending)) {
    const isCutShort = stopped && !("data" in ending || ("outcome" in ending && ending.outcome.ok));
    const outcome = conclude(isCutShort ? stopped : ending, trips, isRead);
    return courier.conceal(isRead ? checkReply(tool, args, outcome) : outcome);
  }
  const fault = stopped ?? toFault(ending.thrown, trips);
  return courier.conceal(conclude(reply?.ok && !isRead ? { outcome: unshaped(reply, fault) } : fault, trips, isRead));
}

/** The write has happened, so trouble with its reply is only a warning. */
function unshaped(reply: Reply, { error }: Failure): Reply {
  const warning = `The write succeeded, and this is the API's own reply. ${error.message}.`;
  return withWarning(reply, warning);
}

/** A signal that ends with any of `others`, with the time, or with `stop`. */
function stopper(seconds: number, others: (AbortSignal | undefined)[]) {
  const controller = new AbortController();
  const end = (reason?: Failure) => controller.abort(reason);
  const cancel = () => end(failure("CANCELLED", "The call was cancelled", "Call again if it is still wanted."));
  const late = "Call again and ask for less, or ask a person to raise timeout_seconds.";
  const timer = setTimeout(
    () => end(failure("TIMEOUT", `The call did not finish within ${seconds} s`, late)),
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
