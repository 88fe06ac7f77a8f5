import { setMaxListeners } from "node:events";
import { checkOptions, failure, type OptionRules } from "@toolrail/error-shape";
import type { Limits } from "@toolrail/sandbox";
import { type Executor, MASK, parseJson } from "@toolrail/schema-core";
import type { HttpRelay, WrittenRequest } from "@toolrail/schema-core/http";
import pLimit, { type LimitFunction } from "p-limit";
import type { FlowMcpBinding } from "./binding.ts";
import { type CallContext, runCall } from "./run/call.ts";

export { isFlowMcp } from "./binding.ts";

const CALL_LIMITS: Limits = { seconds: 10, megabytes: 256 };
/** A third of all sandboxes, so that a schema that hangs leaves room for the others. */
const MAX_CALLS_PER_SCHEMA = 4;

/** What a FlowMCP executor is given. */
export type FlowMcpExecutorOptions = {
  /** An HTTP executor. It alone reads credentials, and closing it is left to its owner. */
  http: HttpRelay;
  /** For each call's hooks: 10 s of computing and 256 MB unless given. */
  limits?: Limits;
};

const OPTIONS: OptionRules<FlowMcpExecutorOptions> = {
  http: "object",
  limits: { seconds: "number", megabytes: "number" },
};

/**
 * Creates an executor for tools with a `flowmcp` binding. The sandbox starts at the first call that has hooks.
 *
 * @example
 * const executor = createFlowMcpExecutor({ http: createHttpExecutor({ credentials }) });
 */
export function createFlowMcpExecutor(
  options: FlowMcpExecutorOptions,
): Executor<FlowMcpBinding> & { close(): Promise<void> } {
  checkOptions(options, OPTIONS, "options");
  const { http, limits = CALL_LIMITS } = options;
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const queues = new Map<string, LimitFunction>();
  const context: CallContext = {
    http,
    limits,
    closing: closing.signal,
    enqueue(schema, work) {
      const queue = queues.get(schema) ?? pLimit(MAX_CALLS_PER_SCHEMA);
      queues.set(schema, queue);
      return queue(work);
    },
  };

  return {
    execute: (tool, args, options = {}) => runCall(context, tool, args, options),
    /** Runs the hooks as far as their first request, which is shown and not sent. */
    async preview(tool, args) {
      const seen = new AbortController();
      let first: WrittenRequest | undefined;
      const relay: HttpRelay["relay"] = async (request) => {
        first ??= request;
        seen.abort();
        return { outcome: { ...failure("CANCELLED", "This is a dry run", "Call again."), delivery: "not_sent" } };
      };
      const outcome = await runCall({ ...context, http: { relay } }, tool, args, { signal: seen.signal });
      if (first) return { ok: true, request: shown(first) };
      return outcome.ok
        ? { ok: true, request: { note: "This call sends no request." } }
        : { ok: false, error: outcome.error };
    },
    close: async () => closing.abort(),
  };
}

function shown({ method, url, headers, body, placeholders }: WrittenRequest): Record<string, unknown> {
  const mask = (text: string) =>
    Object.keys(placeholders).reduce((masked, word) => masked.replaceAll(word, MASK), text);
  const request = JSON.parse(mask(JSON.stringify({ method, url, headers, body })));
  try {
    return { ...request, body: parseJson(request.body) };
  } catch {
    return request;
  }
}
