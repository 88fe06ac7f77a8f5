import type { Executor } from "@toolrail/schema-core";
import { type Lazy, lazy } from "./lazy.ts";
import type { Parts } from "./parts.ts";

/** An executor for each kind of tool that a catalog can hold, loaded at its first call. */
export function homeExecutors({ credentials, variables }: Parts): Record<string, Executor> {
  const http = lazy(async () =>
    (await import("@toolrail/http-adapter")).createHttpExecutor({ credentials, env: variables }),
  );
  const flowmcp = lazy(async () =>
    (await import("@toolrail/flowmcp-adapter/executor")).createFlowMcpExecutor({ http: await http.get() }),
  );
  const mcp = lazy(async () =>
    (await import("@toolrail/mcp-adapter/source")).createMcpExecutor({ credentials, env: variables }),
  );
  return { mcp: deferred(mcp), flowmcp: deferred(flowmcp), http: deferred(http) };
}

function deferred({ get, close }: Lazy<Executor>): Executor {
  return {
    execute: async (...call) => (await get()).execute(...call),
    preview: async (...call) => (await get()).preview(...call),
    undoRules: async () => (await get()).undoRules?.(),
    close,
  };
}
