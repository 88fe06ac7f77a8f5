// A broken file stops only the requests that depend on it. A call depends on the settings and on the credentials, since
// they hold its policy, its proxy and the choice of its ledger. Browsing and history each need only one of the two.
import { storageError, toFailure } from "@toolrail/error-shape";
import type { Handler, RequestContext } from "./pipeline/types.ts";
import { memoryStores } from "./stores/memory.ts";
import type { Result } from "./types.ts";

/** Lets a handler that only browses the catalog answer, with a warning, when the file of credentials is broken. */
export function credentialsOptional<Request, Data>(handle: Handler<Request, Data>): Handler<Request, Data> {
  return async (context, request) => {
    let warning: string | undefined;
    const tolerate = (thrown: unknown): undefined => {
      const { code, message } = toFailure(thrown).error;
      if (code !== "INVALID_FILE") throw thrown;
      warning ??= message;
    };
    const credential: RequestContext["credential"] = (variable, tool) =>
      context.credential(variable, tool).catch(tolerate);
    let { stores } = context;
    try {
      // The same file may name the database, which is chosen when a store is first asked for.
      void stores.grades;
    } catch (thrown) {
      tolerate(thrown);
      stores = memoryStores();
    }
    return withWarning(await handle({ ...context, credential, stores }, request), warning);
  };
}

/**
 * The context for reading history when the settings are broken. Recovering a dead process's record would set its expiry
 * from the default retention, so the record is shown and left unchanged.
 */
export function withReadOnlyLedger(context: RequestContext): RequestContext {
  const swap = () => Promise.reject(storageError("its settings cannot be read", "The ledger"));
  return { ...context, stores: { ...context.stores, ledger: { ...context.stores.ledger, swap } } };
}

/** Puts a warning first in a successful result. */
export function withWarning<Data>(result: Result<Data>, warning: string | undefined): Result<Data> {
  return result.ok && warning ? { ...result, warnings: [warning, ...(result.warnings ?? [])] } : result;
}
