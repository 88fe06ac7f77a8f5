import type { Executor } from "@toolrail/schema-core";
import type { Parts } from "./parts.ts";

export function homeExecutors({ credentials, variables }: Parts) {
  return {
    http: lazyExecutor(async () =>
      (await import("@toolrail/http-adapter")).createHttpExecutor({ credentials, env: variables }),
    ),
  };
}

/** Loads an executor at its first call, so that a search does not pay for an HTTP client. */
function lazyExecutor(load: () => Promise<Executor>): Required<Executor> {
  let loaded: Executor | undefined;
  const executor = async () => {
    if (loaded) return loaded;
    const fresh = await load();
    loaded ??= fresh;
    return loaded;
  };
  return {
    execute: async (...call) => (await executor()).execute(...call),
    preview: async (...call) => (await executor()).preview(...call),
    close: async () => loaded?.close?.(),
  };
}
