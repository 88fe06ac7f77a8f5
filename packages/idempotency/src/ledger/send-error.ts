import { failure, type ToolError, ToolrailError, toFailure } from "@toolrail/error-shape";

/** How far a failed request got: certainly not carried out, definitely refused, or perhaps carried out. */
export type Delivery = "not_sent" | "refused" | "unknown";

/** Says how far a send got from what it threw. It returns undefined if it cannot tell. */
export type Classifier = (thrown: unknown) => Delivery | undefined;

/** A failure that says how far the send got, so that it needs no classifier. */
export class SendError extends ToolrailError {
  readonly delivery: Delivery;

  constructor(delivery: Delivery, { code, message, next_step, ...details }: ToolError) {
    super(code, message, next_step, details);
    this.delivery = delivery;
  }
}

/** Classifies what a send threw. The outcome is unknown unless it is a `SendError` or the classifier recognises it. */
export function classifyThrown(
  thrown: unknown,
  classify: Classifier | undefined,
): { delivery: Delivery; error: ToolError } {
  const delivery = thrown instanceof SendError ? thrown.delivery : (attempt(() => classify?.(thrown)) ?? "unknown");
  const { error } = toFailure(thrown);
  if (error.code !== "INTERNAL_ERROR" || delivery === "unknown") return { delivery, error };
  return {
    delivery,
    error: failure("WRITE_FAILED", error.message, "Deal with the cause in the message, then call again.").error,
  };
}

function attempt<Result>(run: () => Result): Result | undefined {
  try {
    return run();
  } catch {
    return undefined;
  }
}
