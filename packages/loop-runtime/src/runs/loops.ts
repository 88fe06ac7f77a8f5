import { setTimeout as sleep } from "node:timers/promises";
import { checkOptions, type OptionRules } from "@toolrail/error-shape";
import { isLocked } from "@toolrail/sqlite";
import { checkHost, type Host } from "../host.ts";
import { stateOf } from "../rules/advance.ts";
import type { LoopEvent } from "../rules/events.ts";
import type { Caps, Loop } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { folderOf } from "../steps/context.ts";
import { type RunResult, type RunSummary, summaryOf } from "../views/result.ts";
import { remove } from "../workspace/files.ts";
import type { WatchOptions } from "./drive.ts";
import { openJournal, type Row } from "./journal.ts";
import { newRun, type StartOptions } from "./new-run.ts";
import { approveEvents, resumeEvents, stopEvents } from "./reopen.ts";
import { continueRun, loadHistory, lockRun, type RunHandle, runLock, startRun } from "./runner.ts";
import { runSchedule, type ScheduleOptions } from "./schedule.ts";

const POLL_MILLISECONDS = 100;

/** The runs in one folder, which any number of processes can share. Refusals are thrown as `ToolrailError`. */
export type Loops = {
  /** Resolves once the run is in the journal and under way. */
  start(loop: Loop, options?: StartOptions & WatchOptions): Promise<RunHandle>;
  /** Goes on after a crash or a halt, with what was spent still spent. */
  resume(runId: string, options?: { caps?: Partial<Caps> } & WatchOptions): Promise<RunHandle>;
  /** Opens the gate that a run waits at, and goes on. The caller must know that a person asked. */
  approve(runId: string, options?: WatchOptions): Promise<RunHandle>;
  /** Stops a run in any process, or turns down a parked one. Resolves when it has stopped. */
  stop(runId: string): Promise<RunResult>;
  /** Runs a loop file on its `schedule` until the signal aborts. */
  schedule(file: string, options?: ScheduleOptions): Promise<void>;
  /** Newest first. */
  list(limit?: number): RunSummary[];
  show(runId: string): { summary: RunSummary; state: RunState; events: LoopEvent[] };
  /** A run's events from the first, as they come, until it has no runner. */
  follow(runId: string, signal?: AbortSignal): AsyncIterable<LoopEvent>;
  /** Deletes a run's history, worktree and logs. Its branch stays. */
  remove(runId: string): void;
  close(): void;
};

type Reads = "list" | "show" | "remove" | "close";

/** `Loops` on any engine, which may have to ask a server for what the journal has at hand. */
export type LoopEngine = Omit<Loops, Reads> & {
  [Name in Reads]: (...given: Parameters<Loops[Name]>) => ReturnType<Loops[Name]> | Promise<ReturnType<Loops[Name]>>;
};

const WATCH: OptionRules<WatchOptions> = { signal: "object", onEvent: "function", onActivity: "function" };

/** The runs kept in `host.folder`, which is made when it is first used. Close them after use. */
export function openLoops(host: Host): Loops {
  checkHost(host);
  const journal = openJournal(host.folder);
  const runner = { host, journal };
  const isRunning = (id: string) => isLocked(runLock(host, id));

  const summarize = ({ data, pulse, ...row }: Row) =>
    summaryOf(data, { ...row, activity: pulse?.activity, isLive: !data.outcome && isRunning(data.run_id) });

  return {
    async start(loop, options = {}) {
      checkOptions(options, { ...WATCH, directory: "string", trigger: "object" }, "options");
      return startRun(runner, await newRun(loop, host, options), options);
    },
    async resume(id, options = {}) {
      checkOptions(options, { ...WATCH, caps: "object" }, "options");
      return continueRun(runner, id, (state) => resumeEvents(state, options.caps ?? {}), options);
    },
    approve: (id, options = {}) => continueRun(runner, id, approveEvents, options),
    async stop(id) {
      loadHistory(runner, id);
      while (isRunning(id)) {
        if (!journal.isStopAsked(id)) journal.setStop(id, true);
        await sleep(POLL_MILLISECONDS);
      }
      return (await continueRun(runner, id, stopEvents, { isStopping: true })).result;
    },
    schedule: (file, options = {}) => runSchedule(runner, file, options),
    list: (limit = 20) => journal.latest(limit).map(summarize),
    show(id) {
      const { events } = loadHistory(runner, id);
      return { summary: summarize(journal.row(id) as Row), state: stateOf(events), events };
    },
    async *follow(id, signal) {
      const past = loadHistory(runner, id).events;
      yield* past;
      for (let seen = past.length, isLive = true; isLive && !signal?.aborted; ) {
        isLive = isRunning(id);
        const events = journal.events(id, seen);
        seen += events.length;
        yield* events;
        if (isLive) await sleep(POLL_MILLISECONDS);
      }
    },
    remove(id) {
      loadHistory(runner, id);
      const free = lockRun(host, id);
      try {
        remove(folderOf(host, id));
        journal.remove(id);
      } finally {
        free();
      }
    },
    close: journal.close,
  };
}
