import { ToolrailError } from "@toolrail/error-shape";
import { CANCELLED, type TransportError, timedOut } from "./errors.ts";

/** Tracks the timeout and cancellation of one call. It replaces an AbortSignal, which is expensive to create. */
export type Deadline = {
  /** Set once the call has timed out or been cancelled. */
  error: TransportError | undefined;
  millisecondsLeft(): number;
  /** Calls `listener` when the call is stopped, or immediately if it already is. It replaces any earlier listener. */
  onStop(listener: (error: TransportError) => void): void;
  /** Resolves with the result of `work`, or rejects if the call is stopped first. */
  race<Result>(work: Promise<Result>): Promise<Result>;
  /** Waits, or returns early if the call must stop. */
  sleep(milliseconds: number): Promise<void>;
  /** Gives the call its whole time again. A file may take any time to send or save, as long as it keeps moving. */
  restart(): void;
  end(): void;
};

export function startDeadline(seconds: number, signal?: AbortSignal): Deadline {
  let endsAt = performance.now() + seconds * 1000;
  let hasEnded = false;
  let onStopListener: ((error: TransportError) => void) | undefined;
  const stop = (reason: TransportError) => {
    deadline.error ??= reason;
    onStopListener?.(deadline.error);
  };
  const onStop: Deadline["onStop"] = (listener) => {
    onStopListener = listener;
    if (deadline.error) listener(deadline.error);
  };
  const cancel = () => stop(CANCELLED);
  const timer = setTimeout(() => stop(timedOut(seconds)), seconds * 1000);
  signal?.addEventListener("abort", cancel);
  const deadline: Deadline = {
    error: signal?.aborted ? CANCELLED : undefined,
    millisecondsLeft: () => endsAt - performance.now(),
    onStop,
    race: (work) =>
      new Promise((resolve, reject) => {
        work.then(resolve, reject);
        onStop(({ code, message, nextStep }) => reject(new ToolrailError(code, message, nextStep)));
      }),
    sleep: (milliseconds) =>
      new Promise((resolve) => {
        const sleeping = setTimeout(resolve, milliseconds);
        onStop(() => {
          clearTimeout(sleeping);
          resolve();
        });
      }),
    restart() {
      if (hasEnded) return;
      endsAt = performance.now() + seconds * 1000;
      timer.refresh();
    },
    end() {
      hasEnded = true;
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    },
  };
  return deadline;
}
