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
  /** The caller's arguments, mended: valid apart from `{ "$fill": hint }` placeholders. */
  corrected_example?: Record<string, unknown>;
  /** Arguments that `corrected_example` leaves out. */
  dropped?: string[];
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

// Recognised by a shared symbol, so that two copies of this package agree.
const carried: unique symbol = Symbol.for("toolrail.failure");

/** A failure that can be thrown. `toFailure` gets it back. */
export class ToolrailError extends Error {
  override readonly name = "ToolrailError";
  readonly [carried]: Failure;

  constructor(code: string, message: string, nextStep: string, details?: Partial<ToolError>) {
    super(message);
    this[carried] = failure(code, message, nextStep, details);
  }
}

/** Anything thrown, as a failure with no stack trace. An unforeseen error is not safe to retry. */
export function toFailure(thrown: unknown): Failure {
  if (thrown instanceof Error && carried in thrown) return thrown[carried] as Failure;
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  return failure("INTERNAL_ERROR", message, "Tell a person: changing the call will not help.", {
    safe_to_retry: false,
  });
}
