/** Cutting a write off leaves its outcome unknown, which is worse than finishing a little late. */
const GRACE_MILLISECONDS = 30_000;

export type Clock = {
  /** Aborts when the time is up or the run is stopped. */
  signal: AbortSignal;
  /**
   * The signal for writes. It aborts after a grace period when time is up, and also on a stop unless `finishesWrites`
   * is set.
   */
  writeSignal: AbortSignal;
  /** Aborts when even a write that has been sent must end. */
  forceSignal: AbortSignal;
  /** Returns the run's working time, in milliseconds. */
  elapsed(): number;
  /** Pauses the clock during `wait`, so that time spent asking a person is not counted. */
  pausedFor<Value>(wait: () => Promise<Value>): Promise<Value>;
  stop(): void;
};

export function startClock(
  spent: number,
  allowed: number,
  stopped: AbortSignal | undefined,
  finishesWrites = false,
): Clock {
  const [due, overdue] = [new AbortController(), new AbortController()];
  let origin = 0;
  let timers: NodeJS.Timeout[] = [];
  const elapsed = () => Math.round(performance.now() - origin);
  const stop = () => timers.forEach(clearTimeout);
  const start = (from: number) => {
    origin = performance.now() - from;
    const left = Math.max(0, allowed - from);
    if (left === 0) due.abort();
    timers = [setTimeout(() => due.abort(), left), setTimeout(() => overdue.abort(), left + GRACE_MILLISECONDS)];
  };
  const orStopped = ({ signal }: AbortController) => (stopped ? AbortSignal.any([signal, stopped]) : signal);
  start(spent);
  return {
    signal: orStopped(due),
    writeSignal: finishesWrites ? overdue.signal : orStopped(overdue),
    forceSignal: overdue.signal,
    elapsed,
    stop,
    pausedFor(wait) {
      const from = elapsed();
      stop();
      return wait().finally(() => start(from));
    },
  };
}
