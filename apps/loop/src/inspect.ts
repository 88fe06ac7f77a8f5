import { describeEvent, type Run } from "@toolrail/loop-runtime";
import { print } from "@toolrail/terminal";
import { liveProgress } from "./progress.ts";
import { listView, resultView, showView } from "./views.ts";
import { withLoopsOrLocal } from "./with-loops.ts";

export function list({ limit }: { limit: number }): Promise<void> {
  return withLoopsOrLocal(async (loops) => print({ ok: true, data: await loops.list(limit) }, listView));
}

export function show(id: string, { follow }: { follow?: boolean }): Promise<void> {
  return withLoopsOrLocal(async (loops) => {
    let run: Run | undefined;
    for await (const event of follow ? loops.follow(id) : []) {
      run ??= event.type === "started" ? event.run : undefined;
      if (run) liveProgress.onEvent(event, run);
    }
    const { summary, state, events } = await loops.show(id);
    const timeline = events.flatMap((event) =>
      describeEvent(event, state.run).map((text) => ({ at: new Date(event.at).toISOString(), text })),
    );
    const data = { ...summary, goal: state.run.loop.goal, limits: state.limits, timeline };
    print({ ok: true, data }, follow ? resultView : showView);
  });
}

/** Stops a run. The `stopped` outcome is printed as a success, because the user asked for it. */
export function stop(id: string): Promise<void> {
  return withLoopsOrLocal(async (loops) => print({ ok: true, data: (await loops.stop(id)).data }, resultView));
}

export function remove(id: string): Promise<void> {
  return withLoopsOrLocal(async (loops) => {
    const { run_id, branch } = (await loops.show(id)).summary;
    await loops.remove(id);
    print({ ok: true, data: { run_id, branch } }, () => [
      `Removed ${run_id}${branch ? `; its branch ${branch} stays` : ""}`,
    ]);
  });
}
