import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { createSlots } from "@toolrail/workers";
import { createPool } from "@toolrail/workers/pool";
import type { CallTasks } from "./tasks.ts";

// There are at least two, so that one caller never has them all.
const THREADS = Math.max(2, Math.min(4, availableParallelism() - 1));

export const slots = createSlots({
  name: "heavy selects and argument checks",
  total: THREADS,
  perCaller: 1,
  maxWaiting: { jobs: 64, bytes: 64 * 2 ** 20 },
});

export const runTask = createPool<CallTasks>(fileURLToPath(new URL("./call-worker.js", import.meta.url)), {
  threads: THREADS,
  megabytes: 256,
});
