import {
  CancellationScope,
  condition,
  continueAsNew,
  proxyActivities,
  setHandler,
  upsertMemo,
  workflowInfo,
} from "@temporalio/workflow";
import { advance, isTooNew, type LoopEvent, nextStep, type Step, spends } from "@toolrail/loop-runtime/decide";
import { dispatch, eventOf } from "./dispatch.ts";
import {
  type Activities,
  digestOf,
  isHalted,
  message,
  page,
  reopen,
  standing,
  stop,
  type Tick,
  type WorkflowState,
} from "./protocol.ts";

const MAX_HISTORY = { events: 200, bytes: 4 * 2 ** 20 };
const PAGE_EVENTS = 20;

/**
 * The workflow for one run. It stays open after the run halts, so that the run can be approved or resumed at any later
 * time.
 */
export async function toolrailRun(initial: WorkflowState, key: string): Promise<void> {
  // A plain error fails only this task, which Temporal offers again until an upgraded worker takes it.
  if (isTooNew(initial.state.run))
    throw new Error("A later release of Toolrail started this run. Upgrade this worker.");
  const log = openLog(initial, key);
  const { now } = log;
  let isStopAsked = false;
  let cancel = () => {};
  const requestStop = () => {
    isStopAsked = !now.state.halt;
    cancel();
  };
  setHandler(stop, requestStop);
  setHandler(message, (facts) => log.record(facts.map((fact) => eventOf(fact))));
  setHandler(reopen, ({ facts, count }) => {
    if (!isHalted(now.state) || count !== now.count) return;
    isStopAsked = false;
    log.record(facts.map((fact) => eventOf(fact)));
  });
  // Cancelling the workflow from Temporal's own tools is a stop, which keeps the work.
  CancellationScope.current().cancelRequested.catch(requestStop);

  async function take(step: Step): Promise<LoopEvent[]> {
    if (step.step === "end") return condition(() => !isHalted(now.state)).then(() => []);
    if (spends(step)) log.record([eventOf({ type: "began", step })]);
    if (step.step === "wait") return wait(step.until, () => isStopAsked);
    const sent = dispatch({ route: now.route, state: now.state, first: now.first, step });
    cancel = sent.cancel;
    return sent.events;
  }

  await CancellationScope.nonCancellable(async () => {
    for (;;) {
      if (isStopAsked && !now.state.stopping && !now.state.halt) log.record([eventOf({ type: "stop_requested" })]);
      if (isLong()) return;
      log.record(await take(nextStep(now.state)));
    }
  });
  await continueAsNew<typeof toolrailRun>({ ...now, earlier: workflowInfo().runId }, key);
}

/** Keeps the run's state, and this execution's events, where clients can read them. */
function openLog(initial: WorkflowState, key: string) {
  const now = { ...initial };
  const { earlier, state, started_at } = initial;
  const events: LoopEvent[] = earlier ? [] : [{ type: "started", run: state.run, at: started_at, ms: 0 }];
  const offset = initial.count - events.length;
  setHandler(standing, () => now);
  setHandler(page, (from) => {
    const start = Math.max(0, from - offset);
    return { events: events.slice(start, start + PAGE_EVENTS), offset, earlier };
  });
  return {
    now,
    record(more: LoopEvent[]): void {
      for (const event of more) {
        events.push(event);
        now.state = advance(now.state, event);
        now.count++;
        if (event.type === "prepared") now.first ??= event.snapshot;
      }
      if (more.length > 0) upsertMemo({ digest: digestOf(now, key) });
    },
  };
}

async function wait(until: number, isStopAsked: () => boolean): Promise<LoopEvent[]> {
  const began = Date.now();
  const wasStopped = await condition(isStopAsked, Math.max(1, until - began));
  return [eventOf(wasStopped ? { type: "interrupted", usage: {} } : { type: "waited" }, Date.now() - began)];
}

function isLong(): boolean {
  const { historyLength, historySize, continueAsNewSuggested } = workflowInfo();
  return continueAsNewSuggested || historyLength > MAX_HISTORY.events || historySize > MAX_HISTORY.bytes;
}

/** The workflow that a schedule starts each time it is due. */
export function toolrailTick(tick: Tick): ReturnType<Activities["startScheduled"]> {
  const once = { startToCloseTimeout: "5 minutes", retry: { maximumAttempts: 1 } } as const;
  return proxyActivities<Activities>(once).startScheduled(tick);
}

/** A loop's lock. Temporal lets one workflow at a time have an id, and this one's memo names the run that holds it. */
export function toolrailTurn(): Promise<void> {
  return condition(() => false);
}
