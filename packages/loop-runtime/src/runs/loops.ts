import { setTimeout as sleep } from "node:timers/promises";
import { checkOptions, type OptionRules } from "@toolrail/error-shape";
import { isLocked } from "@toolrail/sqlite";
import { checkHost, type Host } from "../host.ts";
import { stateOf } from "../rules/advance.ts";
import type { LoopEvent } from "../rules/events.ts";
import type { Loop } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { folderOf } from "../steps/context.ts";
import { type Output, readOutput } from "../steps/output-log.ts";
import { readDiff } from "../views/diff.ts";
import { type RunResult, type RunSummary, summaryOf } from "../views/result.ts";
import { remove } from "../workspace/files.ts";
import type { WatchOptions } from "./drive.ts";
import { unknownRun } from "./errors.ts";
import { openJournal, type Row } from "./journal.ts";
import { newRun, type StartOptions } from "./new-run.ts";
import {
  type ApproveOptions,
  approveEvents,
  messageEvents,
  type ResumeOptions,
  resumeEvents,
  stopEvents,
} from "./reopen.ts";
import { continueRun, loadHistory, lockRun, type RunHandle, runLock, startRun } from "./runner.ts";
import { listSchedules, runSchedule, type Schedule, type ScheduleOptions, stopSchedule } from "./schedule.ts";

const POLL_MILLISECONDS = 100;

/**
 * The runs in one folder, which any number of processes can share. The methods throw a `ToolrailError` when they fail.
 */
export type Loops = {
  /** Starts a run. It resolves once the run is in the journal, and `result` resolves when the run halts. */
  start(loop: Loop, options?: StartOptions & WatchOptions): Promise<RunHandle>;
  /** Resumes a run after a crash or a halt. Earlier spending still counts. */
  resume(runId: string, options?: ResumeOptions & WatchOptions): Promise<RunHandle>;
  /** Approves the gate that a run waits at, and continues the run. Call it only when a person has approved. */
  approve(runId: string, options?: ApproveOptions & WatchOptions): Promise<RunHandle>;
  /** Gives a run, in any process, a message for its next iteration and all later ones. It does not continue the run. */
  message(runId: string, text: string): Promise<void>;
  /** Stops a run in any process, or rejects one that waits at a gate. It resolves when the run has stopped. */
  stop(runId: string): Promise<RunResult>;
  /** Runs a loop file on its `schedule` until the signal aborts. */
  schedule(file: string, options?: ScheduleOptions): Promise<void>;
  schedules(): Promise<Schedule[]>;
  /** Ends the schedule with this id or name, in any process. A run that it has started goes on. */
  unschedule(idOrName: string): Promise<Schedule>;
  /** Reads what a run's agents have printed, from an `offset` that an earlier read gave. By default it reads the end. */
  output(runId: string, offset?: number): Promise<Output>;
  /** The changes on a run's branch as a patch, cut at 1 MB. It is empty for a run without git. */
  diff(runId: string): Promise<string>;
  /** Lists runs, newest first. With `open`, only those that are running, interrupted or waiting at a gate. */
  list(limit?: number, options?: { open?: boolean }): RunSummary[];
  /** Whether the run is in this folder. */
  has(runId: string): boolean;
  show(runId: string): { summary: RunSummary; state: RunState; events: LoopEvent[] };
  /** Yields a run's past events, and then new ones until its runner exits. */
  follow(runId: string, signal?: AbortSignal): AsyncIterable<LoopEvent>;
  /** Deletes a run's history, worktree and logs. Its branch stays. */
  remove(runId: string): void;
  close(): void;
};

type Reads = "list" | "show" | "remove" | "close";

/** `Loops` for any engine. Its read methods may be asynchronous, because an engine may have to ask a server. */
export type LoopEngine = Omit<Loops, Reads | "has"> & {
  [Name in Reads]: (...given: Parameters<Loops[Name]>) => ReturnType<Loops[Name]> | Promise<ReturnType<Loops[Name]>>;
};

const WATCH: OptionRules<WatchOptions> = {
  signal: "object",
  shutdown: "object",
  onEvent: "function",
  onActivity: "function",
};

/**
 * Opens the runs in `host.folder`, which is created on first use. Call `close` when you are done.
 *
 * @example
 * const loops = openLoops({ folder: "loop-data" });
 * const { result } = await loops.start(await readLoopFile("loop.yaml"));
 * console.log((await result).data.outcome);
 * loops.close();
 */
export function openLoops(host: Host): Loops {
  checkHost(host);
  const journal = openJournal(host.folder);
  const runner = { host, journal };
  const isRunning = (id: string) => isLocked(runLock(host, id));

  const summarize = ({ data, pulse, ...row }: Row) =>
    summaryOf(data, {
      ...row,
      activity: pulse?.activity,
      usage: pulse?.usage,
      isLive: !data.outcome && isRunning(data.run_id),
    });

  return {
    async start(loop, options = {}) {
      checkOptions(options, { ...WATCH, directory: "string", trigger: "object" }, "options");
      return startRun(runner, await newRun(loop, host, options), options);
    },
    async resume(id, options = {}) {
      checkOptions(options, { ...WATCH, caps: "object", message: "string" }, "options");
      return continueRun(runner, id, (state) => resumeEvents(state, options.caps, options.message), options);
    },
    async approve(id, options = {}) {
      checkOptions(options, { ...WATCH, gate: "string", message: "string" }, "options");
      return continueRun(runner, id, (state) => approveEvents(state, options), options);
    },
    message: async (id, text) =>
      journal.transaction(() => {
        const facts = messageEvents(stateOf(loadHistory(runner, id).events), text ?? "");
        for (const fact of facts) journal.addEvent(id, { ...fact, at: Date.now(), ms: 0 });
      }),
    async stop(id) {
      loadHistory(runner, id);
      while (isRunning(id)) {
        if (!journal.isStopAsked(id)) journal.setStop(id, true);
        await sleep(POLL_MILLISECONDS);
      }
      return (await continueRun(runner, id, stopEvents, { isStopping: true })).result;
    },
    schedule: (file, options = {}) => runSchedule(runner, file, options),
    schedules: async () => listSchedules(host),
    unschedule: async (idOrName) => stopSchedule(host, idOrName),
    async output(id, offset) {
      if (!journal.row(id)) throw unknownRun(id);
      return readOutput(folderOf(host, id), offset);
    },
    diff: async (id) => readDiff(stateOf(loadHistory(runner, id).events), host),
    list: (limit = 20, { open } = {}) => (open ? journal.latestOpen(limit) : journal.latest(limit)).map(summarize),
    has: (id) => journal.row(id) !== undefined,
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
