import { join } from "node:path";
import { type A2aHandler, type A2aOptions, createA2aHandler } from "@toolrail/a2a-adapter";
import { sqliteTaskStore } from "@toolrail/a2a-adapter/sqlite";
import type { Home } from "../open-home.ts";
import type { Parts } from "../parts.ts";
import { offeredLoops } from "./loops.ts";

/** What only the server knows. */
export type HomeA2aOptions = Pick<A2aOptions, "gateway" | "url" | "version" | "stopping" | "track">;

/** The A2A handler of a home. `close` closes its store of tasks. */
export type HomeA2a = A2aHandler & { close(): void };

export function homeA2a(parts: Parts, home: Pick<Home, "ask" | "loops">, options: HomeA2aOptions): HomeA2a {
  const local = sqliteTaskStore(join(parts.paths.data, "tasks.db"));
  const store = parts.database.shared("tasks") ?? local;
  const ask: A2aOptions["ask"] = async (request, context, { onProgress }) => {
    if (Object.keys((await parts.config()).models).length === 0) return undefined;
    const { describeStep } = await import("@toolrail/agent");
    return home.ask(request, context, (step) => {
      for (const line of describeStep(step)) onProgress(line);
    });
  };
  return {
    ...createA2aHandler({ ...options, store, ask, loops: offeredLoops(parts, home.loops) }),
    close: local.close,
  };
}
