/** The one error shape. The first four fields are always there; the rest wherever they apply. */
export type ToolError = {
  /** Stable and upper case, such as `INVALID_ARGUMENT`. */
  code: string;
  message: string;
  /** True when doing what `next_step` says cannot repeat a side effect. */
  safe_to_retry: boolean;
  /** Our own advice. It never quotes an API, whose words could instruct the model. */
  next_step: string;
  /** The argument at fault, such as `items[0].sku`. */
  path?: string;
  received?: unknown;
  expected?: string;
  valid_options?: unknown[];
  /** The caller's arguments with sure mistakes fixed: valid apart from `{ "$fill": hint }` placeholders. */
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

/** Builds a failed result. It is safe to retry unless `details` says otherwise. */
export function failure(code: string, message: string, nextStep: string, details: Partial<ToolError> = {}): Failure {
  return { ok: false, error: { code, message, safe_to_retry: true, next_step: nextStep, ...details } };
}
