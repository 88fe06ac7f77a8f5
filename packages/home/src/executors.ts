import type { Executor } from "@toolrail/schema-core";
import { type Lazy, lazy } from "./lazy.ts";
import type { Parts } from "./parts.ts";

/** An executor for each kind of tool that a catalog can hold, loaded at its first call. */
export function homeExecutors(
  { adapters, credentials, variables }: Parts,
  keepReplyText?: boolean,
): Record<string, Executor> {
  const http = lazy(async () =>
    (await import("@toolrail/http-adapter")).createHttpExecutor({ credentials, env: variables, keepReplyText }),
  );
  const host = { credentials, env: variables, http: http.get };
  const others = adapters.flatMap(({ key, executor }) =>
    executor ? [[key, deferred(lazy(async () => executor(host)))]] : [],
  );
  // Executors are closed in this order, and the others may still be using HTTP.
  return { ...Object.fromEntries(others), http: deferred(http) };
}

function deferred({ get, close }: Lazy<Executor>): Executor {
  return {
    execute: async (...call) => (await get()).execute(...call),
    preview: async (...call) => (await get()).preview(...call),
    undoRules: async () => (await get()).undoRules?.(),
    close,
  };
}
