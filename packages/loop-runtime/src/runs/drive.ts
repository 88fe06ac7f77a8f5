import { existsSync } from "node:fs";
import { ToolrailError } from "@toolrail/error-shape";
import type { Host } from "../host.ts";
import { killOrphans } from "../processes/supervisor.ts";
import { advance, stateOf } from "../rules/advance.ts";
import type { Fact, Heartbeat, LoopEvent } from "../rules/events.ts";
import type { Run } from "../rules/loop.ts";
import { nextStep, spends } from "../rules/next-step.ts";
import type { RunState } from "../rules/state.ts";
import { openBench, type StepContext } from "../steps/context.ts";
import { performStep, withResumeHint } from "../steps/perform.ts";
import { dataOf } from "../views/result.ts";
import type { Journal } from "./journal.ts";
import { pathFor } from "./variables.ts";

const POLL_MILLISECONDS = 200;
const HEARTBEAT_MILLISECONDS = 2000;

/** How to watch and stop a run in this process. */
export type WatchOptions = {
  /** Stops the run. Its work is saved, and it can be resumed. */
  signal?: AbortSignal;
  /**
   * Says that this process is ending. A run in this process is stopped. One that runs elsewhere goes on, and its
   * `result` rejects.
   */
  shutdown?: AbortSignal;
  /** Called with each event once it is durable. */
  onEvent?(event: LoopEvent, run: Run): void;
  /** Called with the current activity of the running agent or check. */
  onActivity?(activity: string): void;
};

/** The events to record before the first step. */
export type InitialEvents = (Fact & { ms?: number })[];

/** Decides, performs and records steps until the run halts. The caller must hold the run's locks. */
export async function drive(
  { host, journal }: { host: Host; journal: Journal },
  history: LoopEvent[],
  opening: InitialEvents,
  { signal, shutdown, onEvent, onActivity }: WatchOptions,
): Promise<RunState> {
  let [state, seen] = [stateOf(history), history.length];
  const { run } = state;
  const monitor = monitorRun(
    journal,
    run.id,
    [signal, shutdown].filter((one) => one !== undefined),
  );
  const record = (fact: Fact & Partial<LoopEvent>) => {
    const event = { at: Date.now(), ms: 0, ...fact } as LoopEvent;
    const events = journal.transaction(() => {
      // Another process may have added a message.
      const added = [...journal.events(run.id, seen), event];
      state = added.reduce(advance, state);
      journal.append(event, dataOf(state, host));
      return added;
    });
    seen += events.length;
    monitor.restart();
    for (const added of events) onEvent?.(added, run);
  };
  const onProgress = (progress: Partial<Heartbeat>) => {
    monitor.note(progress);
    if (progress.activity) onActivity?.(progress.activity);
  };

  let context: StepContext | undefined;
  try {
    for (const fact of opening) record(fact);
    await killOrphans(run.id);
    // Returning an existing result needs no step context, so it works even when the host's settings are broken.
    if (nextStep(state).step === "end") return state;
    context = await openBench(run, host);
    context.env.PATH = pathFor(host, run.id);
    if (state.prepared && !state.halt && !existsSync(context.workspace.root)) record({ type: "worktree_lost" });
    for (;;) {
      if (monitor.signal.aborted && !state.stopping && !state.halt) record({ type: "stop_requested" });
      const step = nextStep(state);
      if (step.step === "end") return state;
      if (spends(step)) record({ type: "began", step });
      record(await performStep(context, state, step, { signal: monitor.signal, onProgress }));
    }
  } catch (error) {
    // The journal or the report cannot be written. The files stay as they are, so the run can be resumed.
    const { code, message, next_step } = withResumeHint(error, run.id);
    throw new ToolrailError(code, message, next_step, { run_id: run.id });
  } finally {
    monitor.close();
    await context?.close();
  }
}

/** Polls for a stop request from any process, and saves the step's usage in case this process dies. */
function monitorRun(journal: Journal, id: string, signals: AbortSignal[]) {
  const stop = new AbortController();
  let [began, written] = [performance.now(), performance.now()];
  let progress: Omit<Heartbeat, "ms"> = { usage: {} };
  let saved = "{}";

  const timer = setInterval(() => {
    const [now, usage] = [performance.now(), JSON.stringify(progress.usage)];
    try {
      if (journal.isStopAsked(id)) stop.abort();
      if (usage === saved && now - written < HEARTBEAT_MILLISECONDS) return;
      journal.beat(id, { ...progress, ms: Math.round(now - began) });
      [written, saved] = [now, usage];
    } catch {
      // A journal that stays unwritable ends the run at the next event, where the error can be reported.
    }
  }, POLL_MILLISECONDS);

  return {
    signal: AbortSignal.any([...signals, stop.signal]),
    note({ usage = progress.usage, activity = progress.activity }: Partial<Heartbeat>) {
      progress = { usage, activity };
    },
    restart() {
      [began, written, saved, progress] = [performance.now(), performance.now(), "{}", { usage: {} }];
    },
    close: () => clearInterval(timer),
  };
}
