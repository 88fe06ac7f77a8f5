// Workflow code that runs one step as an activity, and returns its events even if the worker dies.
import {
  ActivityCancellationType,
  ActivityFailure,
  ApplicationFailure,
  CancellationScope,
  CancelledFailure,
  proxyActivities,
  TimeoutFailure,
} from "@temporalio/workflow";
import { type Fact, fixAndResume, type Heartbeat, type LoopEvent } from "@toolrail/loop-runtime/decide";
import { type Activities, type Job, LEASE_LOST } from "./protocol.ts";

/** The gap between the end of a lease, when a step's processes are killed, and the step's retry. */
const MARGIN_MILLISECONDS = 3000;

/** The steps that a stop cancels. Saving and reporting always run to their end. */
const STOPPABLE = ["prepare", "check", "work", "round", "merge", "judge"];

export const eventOf = (fact: Fact, ms = 0): LoopEvent => ({ ...fact, at: Date.now(), ms });

export function dispatch(job: Job): { events: Promise<LoopEvent[]>; cancel(): void } {
  const { route, step } = job;
  const { perform } = proxyActivities<Activities>({
    taskQueue: step.step === "judge" ? route.judge_queue : route.task_queue,
    // Steps keep their own time limits.
    startToCloseTimeout: "365 days",
    heartbeatTimeout: route.lease_ms + MARGIN_MILLISECONDS,
    // A retry by Temporal would hide what the attempt spent. `decide` says what follows an interruption.
    retry: { maximumAttempts: 1 },
    cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
  });
  const scope = new CancellationScope();
  return {
    events: scope.run(() => perform(job)).catch((error) => failureEvents(job, error)),
    cancel: () => STOPPABLE.includes(step.step) && scope.cancel(),
  };
}

function failureEvents(job: Job, error: Error): LoopEvent[] {
  const cause = (error instanceof ActivityFailure && error.cause) || error;
  if (cause instanceof TimeoutFailure) return [interruption(cause.lastHeartbeatDetails as Heartbeat | undefined)];
  if (cause instanceof CancelledFailure) return [interruption()];
  const failure = cause instanceof ApplicationFailure ? cause : undefined;
  const cut = interruption(failure?.details?.[0] as Heartbeat | undefined);
  return failure?.type === LEASE_LOST ? [cut] : [cut, eventOf(failureEvent(job, cause.message))];
}

function interruption({ usage, ms }: Heartbeat = { usage: {}, ms: 0 }): LoopEvent {
  return eventOf({ type: "interrupted", usage }, ms);
}

/**
 * Returns the event for a failed step. The halt and report steps still complete, so that a run can halt without its
 * files.
 */
function failureEvent({ step, state }: Job, reason: string): Fact {
  const next_step = fixAndResume(state.run.id);
  if (step.step === "report") return { type: "reported", warnings: [`The report step failed: ${reason}`] };
  if (step.step !== "halt") return { type: "failed", reason, next_step };
  const why = step.outcome === "blocked" ? step.reason : `The branch cannot be published: ${reason}`;
  return { type: "halted", outcome: "blocked", reason: why, next_step };
}
