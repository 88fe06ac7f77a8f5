import { type Failure, failure, type ToolError } from "./shape.ts";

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
  if (isStorageFault(thrown)) return toFailure(storageError(thrown.code, thrown.path ?? "A file"));
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  return failure("INTERNAL_ERROR", message, "Tell a person: changing the call will not help.", {
    safe_to_retry: false,
  });
}

const STORAGE_FAULTS = new Map([
  ["ENOSPC", { cause: "the disk is full", remedy: "free some space there" }],
  ["EDQUOT", { cause: "the disk quota is used up", remedy: "free some space there" }],
  ["EFBIG", { cause: "it would pass this user's file size limit", remedy: "raise that limit" }],
  ["EROFS", { cause: "the file system is read-only", remedy: "make it writable" }],
  ["EACCES", { cause: "permission is denied", remedy: "give this user access to it and its folder" }],
]);

/** `STORAGE_UNAVAILABLE`, for a file that cannot be used. `reason` is a system error's code, such as `ENOSPC`, or words. */
export function storageError(reason: string, file: string): ToolrailError {
  const { cause = reason, remedy = "check it and its disk" } = STORAGE_FAULTS.get(reason) ?? {};
  return new ToolrailError("STORAGE_UNAVAILABLE", `${file} cannot be used: ${cause}`, `Ask a person to ${remedy}.`, {
    // Nothing is known here of what was done before it.
    safe_to_retry: false,
  });
}

function isStorageFault(thrown: unknown): thrown is { code: string; path?: string } {
  const { code, syscall }: { code?: unknown; syscall?: unknown } = thrown instanceof Error ? Object(thrown) : {};
  // Permission is also denied for ports and programs.
  return (
    STORAGE_FAULTS.has(String(code)) &&
    typeof syscall === "string" &&
    !/^(spawn|listen|bind|connect|watch)/.test(syscall)
  );
}
