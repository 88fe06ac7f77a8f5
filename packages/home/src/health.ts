import { setTimeout as sleep } from "node:timers/promises";
import { failure, type ToolError, toFailure } from "@toolrail/error-shape";
import type { Database } from "./database/choose.ts";

/** Under the time-outs of most load balancers' probes. */
const PATIENCE_SECONDS = 2;

/** Asks why the ledger takes no writes, if it does not. Askers share one look-up, so a silent database gets no queue. */
export function ledgerProbe({ ping }: Database): () => Promise<ToolError | undefined> {
  const silent = failure(
    "DATABASE_UNAVAILABLE",
    `The database has not answered in ${PATIENCE_SECONDS} s`,
    "Run toolrail doctor.",
  );
  let asking: Promise<ToolError | undefined> | undefined;
  return () => {
    asking ??= ping()
      .then(
        () => undefined,
        (thrown) => toFailure(thrown).error,
      )
      .finally(() => {
        asking = undefined;
      });
    return Promise.race([asking, sleep(PATIENCE_SECONDS * 1000, silent.error, { ref: false })]);
  };
}
