import { ToolrailError } from "@toolrail/error-shape";
import { CANCELLED, type Fault, timedOut } from "./faults.ts";

/** The end of one call's time, or its cancellation. It stands in for an AbortSignal, which is costly to make. */
export type Deadline = {
  /** Why the call must stop, once it must. */
  readonly fault: Fault | undefined;
  millisecondsLeft(): number;
  /** Calls `listener` when the call must stop, at once if that is now. A call waits on one thing at a time. */
  onStop(listener: (fault: Fault) => void): void;
  /** The result of `work`. Throws if the call must stop first. */
  race<Result>(work: Promise<Result>): Promise<Result>;
  /** Waits, or returns early if the call must stop. */
  sleep(milliseconds: number): Promise<void>;
  end(): void;
};

export function startDeadline(seconds: number, signal?: AbortSignal): Deadline {
  const endsAt = performance.now() + seconds * 1000;
  let fault = signal?.aborted ? CANCELLED : undefined;
  let waiting: ((fault: Fault) => void) | undefined;
  const stop = (reason: Fault) => {
    fault ??= reason;
    waiting?.(fault);
  };
  const onStop: Deadline["onStop"] = (listener) => {
    waiting = listener;
    if (fault) listener(fault);
  };
  const cancel = () => stop(CANCELLED);
  const timer = setTimeout(() => stop(timedOut(seconds)), seconds * 1000);
  signal?.addEventListener("abort", cancel);
  return {
    get fault() {
      return fault;
    },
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
    end() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    },
  };
}
