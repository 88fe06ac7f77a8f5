import { openHome } from "@toolrail/home";
import {
  type ApproveOptions,
  type Caps,
  type LoopEngine,
  type RunHandle,
  readLoopFile,
  type WatchOptions,
} from "@toolrail/loop-runtime";
import { interruption, print, requirePerson } from "@toolrail/terminal";
import { isInBackground, runOrDetach } from "./detach.ts";
import { liveProgress, say } from "./progress.ts";
import { resultView } from "./views.ts";

type Options = { detach?: boolean };

// In the background the journal is the only record of progress, and `loop show` reads it.
const watching = (): WatchOptions => ({ signal: interruption(), ...(!isInBackground && liveProgress) });

function drive(options: Options, start: (loops: LoopEngine, watch: WatchOptions) => Promise<RunHandle>): Promise<void> {
  return runOrDetach(options.detach, async (loops, onStarted) => {
    const { run_id, result } = await start(loops, watching());
    if (isInBackground) {
      const { summary, state } = await loops.show(run_id);
      onStarted({ run_id, branch: summary.branch, warnings: state.warnings });
    }
    print(await result, resultView);
  });
}

export function run(file: string, options: Options): Promise<void> {
  // A nested run would get its own budget and so escape the limits of the outer one.
  requirePerson("loop run");
  return drive(options, async (loops, watch) => loops.start(await readLoopFile(file), watch));
}

export function resume(
  id: string,
  given: Options & Partial<Caps> & { waitMinutes?: number; message?: string },
): Promise<void> {
  requirePerson("loop resume");
  const { detach, waitMinutes, message, ...caps } = given;
  return drive({ detach }, (loops, watch) =>
    loops.resume(id, { ...watch, message, caps: { ...caps, wait_minutes: waitMinutes } }),
  );
}

export function approve(id: string, { detach, ...approval }: Options & ApproveOptions): Promise<void> {
  requirePerson("loop approve");
  return drive({ detach }, (loops, watch) => loops.approve(id, { ...watch, ...approval }));
}

export async function worker(options: { queue?: string; steps?: number }): Promise<void> {
  const home = openHome();
  const onReady = (queue: string) => say(`Taking steps from the queue ${queue}`);
  await home.temporalWorker({ ...options, signal: interruption(), onReady }).finally(home.close);
  print({ ok: true, data: {} }, () => ["The worker has stopped"]);
}

export function schedule(file: string, options: Options): Promise<void> {
  requirePerson("loop schedule");
  return runOrDetach(options.detach, async (loops, onStarted) => {
    let runs = 0;
    await loops.schedule(file, {
      ...watching(),
      onWait(next) {
        onStarted({ next_run: next.toISOString() });
        say(`Next run of ${file}: ${next.toLocaleString()}`);
      },
      onResult(result) {
        if ("data" in result) runs++;
        say("data" in result ? `${result.data.run_id}: ${result.data.outcome}` : `Skipped: ${result.error.message}`);
      },
    });
    print({ ok: true, data: { runs } }, () => [`The schedule has ended. Runs started: ${runs}`]);
  });
}
