// The activity that does a step.
import { join, resolve } from "node:path";
import { ApplicationFailure } from "@temporalio/activity";
import type { Client } from "@temporalio/client";
import { type Host, openBench, performStep, type StepContext, type StepOptions } from "@toolrail/loop-runtime";
import { advance, fixAndResume, type LoopEvent, nextStep } from "@toolrail/loop-runtime/decide";
import { unmergedTasks } from "@toolrail/loop-runtime/engine";
import { workerFiles } from "./files.ts";
import { holdLease } from "./lease.ts";
import { type Job, LEASE_LOST } from "./protocol.ts";
import { originOf } from "./remote.ts";

export async function perform(client: Client, host: Host, given: Job): Promise<LoopEvent[]> {
  const origin = { ...originOf(given.state.run), git_dir: join(resolve(host.folder), given.state.run.id, "clone.git") };
  const job = { ...given, state: { ...given.state, run: { ...given.state.run, origin } } };
  const context = await openBench(job.state.run, host);
  // The watchdog gets the lease's deadline too, because a frozen worker cannot kill its own processes.
  const lease = await holdLease(client, job.route.lease_ms, context.supervisor.expireAt);
  const fail = (message: string, type?: string) => ApplicationFailure.nonRetryable(message, type, lease.pulse());
  const options: StepOptions = {
    signal: lease.signal,
    onProgress: ({ activity, ...rest }) => lease.onProgress({ ...rest, activity: activity && context.mask(activity) }),
  };
  try {
    if (lease.isLost()) throw new Error("Temporal did not confirm the step");
    const events = await runStep(context, job, options);
    if (lease.isLost()) throw new Error("Temporal stopped confirming the step");
    return events;
  } catch (error) {
    const wasCut = lease.isLost() || lease.signal.aborted;
    throw fail(context.mask((error as Error).message), wasCut ? LEASE_LOST : undefined);
  } finally {
    lease.close();
    await context.close();
  }
}

async function runStep(context: StepContext, job: Job, options: StepOptions): Promise<LoopEvent[]> {
  const { state, step } = job;
  const files = workerFiles(context, job, options);
  if (step.step === "halt" && state.snapshot?.commit) {
    // Publishing needs only the commits, which may have been fetched even if setup then failed.
    await files.sync().catch(() => {});
    await files.remote.publish(state.snapshot.commit);
    if (state.run.loop.parallel) {
      await files.remote.receive();
      await files.remote.publishTasks(unmergedTasks(state));
    }
    await files.remote.fetchBase();
    // Leftover refs only waste space, so a failure to delete them is ignored.
    await files.remote.dropPassed().catch(() => {});
  } else if (step.step !== "halt" && step.step !== "report") await files.sync();
  // Another worker may have made the tasks' commits.
  if (step.step === "round" || step.step === "merge") await files.remote.receive();

  const event = await performStep(context, state, step, options);
  if ("snapshot" in event) await files.pushSnapshot(event.snapshot);
  if (event.type === "round_worked") {
    for (const { commit } of event.iterations) if (commit) await files.remote.pass(commit);
  }
  if (event.type !== "worked") return [event];

  // An agent's work exists only on this worker, so save and push it before the activity returns.
  const after = advance(state, event);
  const save = nextStep(after);
  if (save.step !== "save") return [event];
  const saved = await performStep(context, after, save, options);
  try {
    if (saved.type === "saved") await files.pushSnapshot(saved.snapshot);
    return [event, saved];
  } catch (error) {
    const [reason, next_step] = [(error as Error).message, fixAndResume(state.run.id)];
    return [event, { type: "failed", reason: context.mask(reason), next_step, at: saved.at, ms: saved.ms }];
  }
}
