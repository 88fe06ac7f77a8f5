import { toFailure } from "@toolrail/error-shape";
import { type Home, openHome } from "@toolrail/home";
import type { LoopEngine } from "@toolrail/loop-runtime";
import { say } from "./progress.ts";

type Use = (loops: LoopEngine) => Promise<void> | void;

/** Runs `use` on the engine that the home selects: Temporal or the built-in one. */
export const withLoops = (use: Use) => withEngine((home) => home.loopEngine(), use);

/**
 * Like `withLoops`, but falls back to the built-in engine if the settings are invalid, so that a run can always be
 * stopped.
 */
export const withLoopsOrLocal = (use: Use) => withEngine((home) => home.loopEngine().catch(ignoreInvalidFile), use);

function ignoreInvalidFile(thrown: unknown): undefined {
  const { code, message } = toFailure(thrown).error;
  if (code !== "INVALID_FILE") throw thrown;
  say(`${message}; only this machine's runs are shown`);
}

async function withEngine(findEngine: (home: Home) => Promise<LoopEngine | undefined>, use: Use): Promise<void> {
  const home = openHome();
  try {
    await use((await findEngine(home)) ?? (await home.loops()));
  } finally {
    await home.close();
  }
}
