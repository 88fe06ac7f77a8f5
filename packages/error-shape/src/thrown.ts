import type { ErrorCode } from "./codes.ts";
import { type Failure, failure, type ToolError } from "./shape.ts";

// Recognised by a shared symbol, so that two copies of this package agree.
const FAILURE: unique symbol = Symbol.for("toolrail.failure");

/** A failure that can be thrown. `toFailure` converts it back to a failure. */
export class ToolrailError extends Error {
  override readonly name = "ToolrailError";
  readonly code: ErrorCode;
  readonly [FAILURE]: Failure;

  constructor(code: ErrorCode, message: string, nextStep: string, details?: Partial<ToolError>) {
    super(message);
    this.code = code;
    this[FAILURE] = failure(code, message, nextStep, details);
  }
}

/**
 * Converts anything thrown to a failure with no stack trace. An unexpected error is not safe to retry.
 *
 * @example
 * const result = await run().catch(toFailure);
 */
export function toFailure(thrown: unknown): Failure {
  if (thrown instanceof Error && FAILURE in thrown) return thrown[FAILURE] as Failure;
  if (isStorageError(thrown)) return toFailure(storageError(thrown.code, thrown.path ?? "A file"));
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  return failure("INTERNAL_ERROR", message, "Tell a person: changing the call will not help.", {
    safe_to_retry: false,
  });
}

const STORAGE_ERRORS = new Map([
  ["ENOSPC", { cause: "the disk is full", remedy: "free some space there" }],
  ["EDQUOT", { cause: "the disk quota is used up", remedy: "free some space there" }],
  ["EFBIG", { cause: "it would pass this user's file size limit", remedy: "raise that limit" }],
  ["EROFS", { cause: "the file system is read-only", remedy: "make it writable" }],
  ["EACCES", { cause: "permission is denied", remedy: "give this user access to it and its folder" }],
]);

/** `STORAGE_UNAVAILABLE`, for a file that cannot be used. `reason` is a system error's code, such as `ENOSPC`, or words. */
export function storageError(reason: string, file: string): ToolrailError {
  const { cause = reason, remedy = "check it and its disk" } = STORAGE_ERRORS.get(reason) ?? {};
  return new ToolrailError("STORAGE_UNAVAILABLE", `${file} cannot be used: ${cause}`, `Ask a person to ${remedy}.`, {
    // Work may have been done before the error, and this function cannot know.
    safe_to_retry: false,
  });
}

function isStorageError(thrown: unknown): thrown is { code: string; path?: string } {
  const { code, syscall }: { code?: unknown; syscall?: unknown } = thrown instanceof Error ? Object(thrown) : {};
  // Permission is also denied for ports and programs.
  return (
    STORAGE_ERRORS.has(String(code)) &&
    typeof syscall === "string" &&
    !/^(spawn|listen|bind|connect|watch)/.test(syscall)
  );
}
