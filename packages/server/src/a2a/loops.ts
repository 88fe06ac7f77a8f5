import type { JobControls, OfferedLoops } from "@toolrail/a2a-adapter";
import { toFailure } from "@toolrail/error-shape";
import type { Home } from "@toolrail/home";
import { describeEvent, type LoopEvent, type Run, resultOf } from "@toolrail/loop-runtime";
import { readConfiguredLoop } from "../configured-loop.ts";

/** The loops under `a2a` in config.yaml. */
export function offeredLoops({ config, paths, loopEngine: open }: Home): OfferedLoops {
  const watchOptions = ({ signal, onProgress }: JobControls) => ({
    signal,
    onEvent(event: LoopEvent, run: Run) {
      for (const line of describeEvent(event, run)) onProgress(line.trim());
    },
  });

  return {
    async list(caller) {
      const offered = Object.entries((await config()).a2a.loops).filter(
        ([, { callers }]) => callers.includes(caller) || callers.includes("*"),
      );
      return offered.map(([name, { description = `Runs the loop ${name}` }]) => ({ name, description }));
    },

    async start(name, payload, work) {
      const offered = (await config()).a2a.loops[name];
      if (!offered) throw new Error(`The loop ${name} is no longer offered`);
      const { loop, directory } = await readConfiguredLoop(offered, paths.root);
      return (await open()).start(loop, { directory, trigger: { kind: "a2a", payload }, ...watchOptions(work) });
    },

    async follow(run_id, resumes, work) {
      const loops = await open();
      const { summary, state, events } = await loops.show(run_id);
      if (resumes && ["interrupted", "stopped"].includes(summary.status))
        return (await loops.resume(run_id, watchOptions(work))).result;

      let seen = 0;
      for await (const event of loops.follow(run_id, work.signal))
        if (++seen > events.length) watchOptions(work).onEvent(event, state.run);
      const now = (await loops.show(run_id)).state;
      if (now.halt) return resultOf(now, { folder: paths.loops });
      // The run belongs to another process, which has died or is still running it.
      const error = {
        code: "STOPPED",
        message: `The run ${run_id} has not halted`,
        safe_to_retry: true,
        next_step: "Ask a person to run toolrail loop show.",
      };
      return { ok: false, error, data: { run_id, outcome: "stopped" } };
    },

    async isAtGate(run_id) {
      try {
        return (await (await open()).show(run_id)).summary.status === "awaiting_approval";
      } catch (thrown) {
        if (toFailure(thrown).error.code === "UNKNOWN_RUN") return false;
        throw thrown;
      }
    },
    stop: async (run_id) => (await open()).stop(run_id),
  };
}
