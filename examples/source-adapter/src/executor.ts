import { failure, httpFailure, isRecord } from "@toolrail/error-shape";
import {
  type Args,
  type Credentials,
  createMasker,
  type Executor,
  type Outcome,
  parseJson,
  stringifyJson,
  toPlainJson,
} from "@toolrail/schema-core";
import type { RpcBinding } from "./source.ts";

const TIMEOUT_MILLISECONDS = 30_000;

const toRequest = ({ method }: RpcBinding, params: Args) => ({ jsonrpc: "2.0", id: 1, method, params });

/** Runs tools with a `json_rpc` binding. */
export function createRpcExecutor(ownCredentials: Credentials): Executor<RpcBinding> {
  return {
    // A gateway passes the credentials that it resolved for this request.
    async execute({ binding, effect }, args, { signal, credentials = ownCredentials } = {}) {
      if (signal?.aborted)
        return { ...failure("CANCELLED", "The call was cancelled", "Call again."), delivery: "not_sent" };
      const token = binding.token_env && credentials(binding.token_env);
      try {
        const response = await fetch(binding.base_url, {
          method: "POST",
          headers: { ...(token && { authorization: `Bearer ${token}` }), "content-type": "application/json" },
          body: stringifyJson(toRequest(binding, args)),
          redirect: "error",
          signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MILLISECONDS), ...(signal ? [signal] : [])]),
        });
        const [{ status }, text, masker] = [response, await response.text(), createMasker(token ? [token] : [])];
        if (response.ok) return toOutcome(masker.json(parseJson(text)), status);
        const about = {
          status,
          body: masker.json(text),
          isWrite: effect !== "read",
          credentialNames: binding.token_env ? [binding.token_env] : [],
        };
        return { ...httpFailure(about), delivery: status < 500 && status !== 408 ? "refused" : "unknown" };
      } catch {
        // The request may have arrived, so only a read is safe to repeat.
        const details = { safe_to_retry: effect === "read" };
        const failed = failure(
          "UPSTREAM_ERROR",
          "The service gave no answer",
          "Check with a read what happened.",
          details,
        );
        return { ...failed, delivery: "unknown" };
      }
    },
    preview: async ({ binding }, args) => ({
      ok: true,
      request: { method: "POST", url: binding.base_url, body: toPlainJson(toRequest(binding, args)) },
    }),
  };
}

function toOutcome(reply: unknown, status: number): Outcome {
  if (isRecord(reply) && "result" in reply) return { ok: true, status, data: reply.result };
  if (!isRecord(reply) || !isRecord(reply.error)) throw new Error("This is not JSON-RPC");
  const details = { upstream: reply.error };
  return {
    ...failure("UPSTREAM_ERROR", "The service refused the call", "Read upstream, then fix the call.", details),
    delivery: "refused",
  };
}
