import { describeEvent } from "@toolrail/loop-runtime";
import { clean, print, requirePerson } from "@toolrail/terminal";
import { followRun } from "./follow.ts";
import { listView, resultView, schedulesView, showView } from "./views.ts";
import { withLoopsOrLocal } from "./with-loops.ts";

export function list({ limit }: { limit: number }): Promise<void> {
  return withLoopsOrLocal(async (loops) => print({ ok: true, data: await loops.list(limit) }, listView));
}

export function show(id: string, { follow }: { follow?: boolean }): Promise<void> {
  return withLoopsOrLocal(async (loops) => {
    if (follow) await followRun(loops, id);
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

export function message(id: string, text: string): Promise<void> {
  // Agents take a message as their user's word.
  requirePerson("loop message");
  return withLoopsOrLocal(async (loops) => {
    await loops.message(id, text);
    print({ ok: true, data: { run_id: id } }, () => [`The next iteration of ${id} will get the message`]);
  });
}

export function schedules(): Promise<void> {
  return withLoopsOrLocal(async (loops) => print({ ok: true, data: await loops.schedules() }, schedulesView));
}

export function unschedule(idOrName: string): Promise<void> {
  return withLoopsOrLocal(async (loops) => {
    const data = await loops.unschedule(idOrName);
    print({ ok: true, data }, () => [`${clean(data.name)} is no longer scheduled`]);
  });
}
