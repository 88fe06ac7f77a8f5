import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import { type Failure, failure, httpFailure, ToolrailError, toFailure } from "@toolrail/error-shape";
import type { Delivery, Masker } from "@toolrail/schema-core";
import { CHECK_FIRST } from "@toolrail/schema-core/calls";
import { type ServerSettings, variablesIn } from "./binding.ts";
import type { Connection } from "./connection.ts";

const MAX_TEXT_LENGTH = 2000;
/** JSON-RPC's codes for a request that was not run: unreadable, invalid, unknown method, bad parameters. */
const NOT_RUN = [-32700, -32600, -32601, -32602];

type Failed = Failure & { delivery: Delivery };

/** The state of a request when it failed. `signal` combines its deadline and the caller's signal. */
export type Attempt = {
  settings: ServerSettings;
  signal: AbortSignal;
  connection?: Connection;
  isSent: boolean;
  isWrite: boolean;
};

/** Converts what a request threw to a failure. Text from the server appears only under `upstream`. */
export function toFailed(thrown: unknown, attempt: Attempt, masker: Masker): Failed {
  const { error, delivery } = classify(attempt.connection?.diagnostics().closeError ?? thrown, attempt, masker);
  if (!attempt.isSent) return { ok: false, error, delivery: "not_sent" };
  const mayHaveWritten = delivery === "unknown" && attempt.isWrite;
  return {
    ok: false,
    error: mayHaveWritten ? { ...error, safe_to_retry: false, next_step: CHECK_FIRST } : error,
    delivery,
  };
}

/** Converts a result with `isError`. The server says that the call failed, but not how much it had done by then. */
export function toolFailed(reported: unknown, isWrite: boolean): Failed {
  const nextStep = isWrite
    ? "Read the explanation in upstream. Unless it shows that nothing was done, check with a read before calling again."
    : "Change the arguments to meet the explanation in upstream, then call again.";
  const text = typeof reported === "string" ? reported : (JSON.stringify(reported) ?? "");
  const details = {
    safe_to_retry: !isWrite,
    upstream: text.length > MAX_TEXT_LENGTH ? text.slice(0, MAX_TEXT_LENGTH) : reported,
  };
  return {
    ...failure("UPSTREAM_ERROR", "The MCP server's tool reported an error", nextStep, details),
    delivery: "refused",
  };
}

/** The protocol's answer for a session that is gone is 404. Servers made from the SDK's examples say 400. */
export function isSessionExpired(thrown: unknown): boolean {
  return (
    thrown instanceof SdkHttpError &&
    (thrown.status === 404 || (thrown.status === 400 && /session/i.test(thrown.message)))
  );
}

function classify(thrown: unknown, { settings, signal, connection, isWrite, isSent }: Attempt, masker: Masker): Failed {
  const masked = (text: unknown) => masker.text(String(text ?? "")).trim();
  const unknown = (failed: Failure): Failed => ({ ...failed, delivery: "unknown" });
  const code = thrown instanceof SdkError ? thrown.code : undefined;

  if (signal.aborted && signal.reason?.name !== "TimeoutError") {
    return unknown(failure("CANCELLED", "The call was cancelled", "Call again if it is still wanted."));
  }
  if (signal.aborted || code === SdkErrorCode.RequestTimeout) {
    const message = `The MCP server did not answer within ${settings.timeout_seconds} s`;
    return unknown(
      failure("TIMEOUT", message, "Call again and ask for less, or ask a person to raise timeout_seconds."),
    );
  }
  if (thrown instanceof SdkHttpError) {
    const { status } = thrown;
    const body = masked(thrown.data?.text).slice(0, MAX_TEXT_LENGTH);
    const failed = httpFailure({ status, body, isWrite: isWrite && isSent, credentialNames: variablesIn(settings) });
    return { ...failed, delivery: status >= 400 && status < 500 && status !== 408 ? "refused" : "unknown" };
  }
  if (thrown instanceof ProtocolError) {
    const nextStep =
      "Meet the explanation in upstream, or ask a person to run toolrail refresh if the tool has changed.";
    const upstream = masked(thrown.message).slice(0, MAX_TEXT_LENGTH);
    const failed = failure("UPSTREAM_ERROR", `The MCP server answered with error ${thrown.code}`, nextStep, {
      upstream,
    });
    return { ...failed, delivery: NOT_RUN.includes(thrown.code) ? "refused" : "unknown" };
  }
  const stderr = masked(connection?.diagnostics().stderr).slice(-MAX_TEXT_LENGTH);
  if (thrown instanceof ToolrailError) {
    const { delivery = "not_sent", ...error } = toFailure(thrown).error;
    return { ok: false, error: { ...error, ...(stderr && { upstream: stderr }) }, delivery: delivery as Delivery };
  }
  const hasEnded = code === SdkErrorCode.ConnectionClosed;
  const message = hasEnded ? "The MCP server ended before it answered" : "The server's answer is not valid MCP";
  const upstream = hasEnded ? stderr : masked((thrown as Error).message).slice(0, MAX_TEXT_LENGTH);
  const nextStep = "Call again, or ask a person to check the server.";
  return unknown(failure("UPSTREAM_ERROR", message, nextStep, upstream ? { upstream } : {}));
}
