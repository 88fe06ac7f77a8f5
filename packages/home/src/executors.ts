import type { Executor } from "@toolrail/schema-core";
import type { Parts } from "./parts.ts";

export function homeExecutors({ credentials, variables }: Parts) {
  const http = lazyExecutor(async () =>
    (await import("@toolrail/http-adapter")).createHttpExecutor({ credentials, env: variables }),
  );
  const flowmcp = lazyExecutor(async () =>
    (await import("@toolrail/flowmcp-adapter/executor")).createFlowMcpExecutor({ http: await http.load() }),
  );
  const mcp = lazyExecutor(async () =>
    (await import("@toolrail/mcp-adapter/source")).createMcpExecutor({ credentials, env: variables }),
  );
  return { mcp, flowmcp, http };
}

/** Loads an executor at its first call, so that a search does not pay for an HTTP client. */
function lazyExecutor<Loaded extends Executor>(
  load: () => Promise<Loaded>,
): Required<Executor> & { load(): Promise<Loaded> } {
  let loaded: Loaded | undefined;
  const executor = async () => {
    if (loaded) return loaded;
    const fresh = await load();
    loaded ??= fresh;
    return loaded;
  };
  return {
    load: executor,
    execute: async (...call) => (await executor()).execute(...call),
    preview: async (...call) => (await executor()).preview(...call),
    close: async () => loaded?.close?.(),
  };
}
