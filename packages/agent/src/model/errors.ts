import { APICallError, TypeValidationError } from "@ai-sdk/provider";
import { httpFailure, isRecord, ToolrailError } from "@toolrail/error-shape";

/** Why a request to the model failed. `reason` may quote the server. */
export type ModelFailure = { reason: string; isTransient: boolean; status?: number; retry_after_seconds?: number };

export function toModelFailure(thrown: unknown): ModelFailure {
  // The validator's own message is pages long, and the server would answer in the same form again.
  if (TypeValidationError.isInstance(thrown))
    return { reason: `its reply is not in this API's format: ${JSON.stringify(thrown.value)}`, isTransient: false };
  const text = errorText(thrown);
  if (!APICallError.isInstance(thrown) || (thrown.statusCode ?? 0) < 300) return { reason: text, isTransient: true };
  const { statusCode: status = 0, responseHeaders: headers, isRetryable } = thrown;
  const { retry_after_seconds } = httpFailure({ status, headers, isWrite: false }).error;
  return { reason: `it answered ${status}: ${text}`, isTransient: isRetryable, status, retry_after_seconds };
}

function errorText(thrown: unknown): string {
  const message = isRecord(thrown) || thrown instanceof Error ? thrown.message : thrown;
  const cause = thrown instanceof Error && thrown.cause instanceof Error ? errorText(thrown.cause) : "";
  return String(message).includes(cause) ? String(message) : `${message}: ${cause}`;
}

export function modelError(id: string, failure: ModelFailure): ToolrailError {
  const { reason, isTransient, status, retry_after_seconds } = failure;
  const details = { ...(status && { status }), ...(retry_after_seconds !== undefined && { retry_after_seconds }) };
  const failed = (code: string, nextStep: string) =>
    new ToolrailError(code, `The model ${id} failed: ${reason}`, nextStep, details);
  if (status === 429) return failed("RATE_LIMITED", "Wait for the model's limit to lift.");
  if (isTransient) return failed("MODEL_UNAVAILABLE", "Check that the model's server is up, or try later.");
  const setting = status === 401 || status === 403 ? "key" : "provider, api, model, base_url and context_tokens";
  return failed("MODEL_ERROR", `Check the model's ${setting}.`);
}

export function cancelled(): ToolrailError {
  return new ToolrailError("CANCELLED", "The request to the model was cancelled", "Ask again if it is still wanted.");
}

/** Creates the error for a reply that was cut short or refused. */
export function unusableReply(id: string, finish: "length" | "refused"): ToolrailError {
  return finish === "length"
    ? new ToolrailError("MODEL_ERROR", `The reply of ${id} was cut short`, "Raise the model's output_tokens.")
    : new ToolrailError("MODEL_REFUSED", `The model ${id} refused to answer`, "Reword the request.");
}
