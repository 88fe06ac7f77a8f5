import { ToolrailError, toFailure } from "@toolrail/error-shape";
import { detailsOf, type LoopEvent, momentsOf, type RunHandle } from "@toolrail/loop-runtime";
import * as v from "valibot";
import type { Services } from "../services.ts";
import { action, auditor, ok, optionalText, text } from "./action.ts";

const amount = v.optional(v.number());
const caps = v.strictObject({ iterations: amount, minutes: amount, tokens: amount, usd: amount, wait_minutes: amount });
const gate = v.picklist(["start", "plan", "success"]);

const MAX_OPEN_RUNS = 500;

/** Tells one halt of a run from another. A run can come back to the same gate with other work. */
const countHalts = (events: LoopEvent[]) => events.filter(({ type }) => type === "halted").length;

/** The console's actions on loops. */
export function loopActions({ home: { loopEngine: loops }, log, stopping: shutdown, track }: Services) {
  const audited = auditor(log);
  function inBackground({ run_id, result }: RunHandle) {
    track(result).catch((thrown) => {
      const { code, message } = toFailure(thrown).error;
      // A run on Temporal goes on after a shutdown.
      if (code !== "UNAVAILABLE") log("error", "loop", { run_id, message });
    });
    return ok({ run_id });
  }

  const listOpen = async () => (await loops()).list(MAX_OPEN_RUNS, { open: true });

  /** Throws if the run has halted again since the page showed it. */
  async function requireUnchanged(run_id: string, halts: number | undefined): Promise<void> {
    if (halts === undefined || countHalts((await (await loops()).show(run_id)).events) === halts) return;
    const message = `${run_id} has gone on since the page showed it, so nothing was done`;
    throw new ToolrailError("NOT_AWAITING_APPROVAL", message, "Read it again, and then decide.");
  }

  return {
    openRuns: action({}, async () => ok(await listOpen())),
    runs: action({}, async () => {
      const all = [...(await listOpen()), ...(await (await loops()).list(50))];
      return ok([...new Map(all.map((run) => [run.run_id, run])).values()]);
    }),
    run: action({ run_id: text }, async ({ run_id }) => {
      const { summary, state, events } = await (await loops()).show(run_id);
      return ok({ summary, halts: countHalts(events), ...detailsOf(state), moments: momentsOf(events, state.run) });
    }),
    runDiff: action({ run_id: text }, async ({ run_id }) => ok({ diff: await (await loops()).diff(run_id) })),
    runOutput: action({ run_id: text, offset: amount }, async ({ run_id, offset }) =>
      ok(await (await loops()).output(run_id, offset)),
    ),

    // The gate is required, because the page may be older than the run's latest halt.
    approveRun: action(
      { run_id: text, gate, halts: amount, message: optionalText },
      async ({ run_id, halts, ...approval }, who) => {
        await requireUnchanged(run_id, halts);
        const run = await (await loops()).approve(run_id, { ...approval, shutdown });
        return audited("approve_run", who, { run_id, gate: approval.gate }, inBackground(run));
      },
    ),
    resumeRun: action(
      { run_id: text, caps: v.optional(caps), halts: amount, message: optionalText },
      async ({ run_id, halts, ...rest }, who) => {
        await requireUnchanged(run_id, halts);
        const run = await (await loops()).resume(run_id, { ...rest, shutdown });
        return audited("resume_run", who, { run_id, caps: rest.caps }, inBackground(run));
      },
    ),
    messageRun: action({ run_id: text, message: text }, async ({ run_id, message }, who) => {
      await (await loops()).message(run_id, message);
      return audited("message_run", who, { run_id }, ok({ run_id }));
    }),
    stopRun: action({ run_id: text }, async (which, who) => {
      await (await loops()).stop(which.run_id);
      // A stop is never refused, but the run may have ended before it.
      const { status } = (await (await loops()).show(which.run_id)).summary;
      const warnings = status === "stopped" ? undefined : [`The run was not stopped: its status is ${status}.`];
      return audited("stop_run", who, which, { ok: true, data: which, warnings });
    }),

    schedules: action({}, async () => ok(await (await loops()).schedules())),
    stopSchedule: action({ id: text }, async (which, who) =>
      audited("stop_schedule", who, which, ok(await (await loops()).unschedule(which.id))),
    ),
  };
}
