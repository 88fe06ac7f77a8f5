import { type A2aHandler, type A2aOptions, createA2aHandler } from "@toolrail/a2a-adapter";
import type { Home } from "@toolrail/home";
import { offeredLoops } from "./loops.ts";

/** Opens an A2A handler on a home's gateway, agent and offered loops. `close` closes its task store. */
export async function openA2a(
  home: Home,
  options: Pick<A2aOptions, "url" | "version" | "stopping" | "track">,
): Promise<A2aHandler & { close(): void }> {
  const store = await home.database.openTasks();
  const ask: A2aOptions["ask"] = async (request, context, { onProgress }) => {
    if (Object.keys((await home.config()).models).length === 0) return undefined;
    const { describeStep } = await import("@toolrail/agent");
    return home.ask(request, context, (step) => {
      for (const line of describeStep(step)) onProgress(line);
    });
  };
  const handler = createA2aHandler({ ...options, gateway: home.gateway, store, ask, loops: offeredLoops(home) });
  return { ...handler, close: store.close };
}
