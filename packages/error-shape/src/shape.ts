import type { ErrorCode } from "./codes.ts";

/** The one error shape. The first four fields are always there; the rest wherever they apply. */
export type ToolError = {
  /** Stable and upper case, such as `INVALID_ARGUMENT`. */
  code: ErrorCode;
  message: string;
  /** True when doing what `next_step` says cannot repeat a side effect. */
  safe_to_retry: boolean;
  /** Our own advice. It never quotes an API, whose words could instruct the model. */
  next_step: string;
  /** The invalid argument, such as `items[0].sku`. */
  path?: string;
  received?: unknown;
  expected?: string;
  valid_options?: unknown[];
  /** The caller's arguments with unambiguous mistakes fixed: valid apart from `{ "$fill": hint }` placeholders. */
  corrected_example?: Record<string, unknown>;
  /** The API's HTTP status. */
  status?: number;
  /** Whatever the API said. Untrusted. */
  upstream?: unknown;
  retry_after_seconds?: number;
  /** Details that belong to one code. */
  [detail: string]: unknown;
};

/** A failed result. */
export type Failure = { ok: false; error: ToolError };

/**
 * Builds a failed result. It is safe to retry unless `details` says otherwise.
 *
 * @example
 * return failure("RATE_LIMITED", "Too many calls", "Wait, then call again.", { retry_after_seconds: 30 });
 */
export function failure(code: ErrorCode, message: string, nextStep: string, details: Partial<ToolError> = {}): Failure {
  return { ok: false, error: { code, message, safe_to_retry: true, next_step: nextStep, ...details } };
}
