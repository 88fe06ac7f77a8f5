import { fileURLToPath } from "node:url";
import type { IndexOptions } from "@toolrail/index";
import { isShared } from "@toolrail/workers";
import type { HomePaths } from "../paths.ts";
import type { IndexTasks } from "./tasks.ts";

/** A smaller file is indexed in less time than a thread takes to start. */
const MIN_BYTES = 128 * 1024;

/** In a process that callers share, has a thread index each large file, so that calls to other tools go on meanwhile. */
export function delegateLargeFiles(paths: HomePaths): IndexOptions["delegate"] {
  return async (file, bytes) => {
    if (bytes < MIN_BYTES || !isShared()) return false;
    const { createPool } = await import("@toolrail/workers/pool");
    const run = createPool<IndexTasks>(fileURLToPath(new URL("./index-worker.js", import.meta.url)), { threads: 1 });
    return run("indexFile", paths, file);
  };
}
