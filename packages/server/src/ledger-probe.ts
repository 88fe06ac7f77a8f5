import { setTimeout as sleep } from "node:timers/promises";
import { failure, type ToolError, toFailure } from "@toolrail/error-shape";
import type { Database } from "@toolrail/home";

/** This is below the time-outs of most load balancers' probes. */
const TIMEOUT_SECONDS = 2;

/** Creates a check that gives the reason why the ledger refuses writes, if it does. Concurrent checks share one query. */
export function ledgerProbe({ ping }: Database): () => Promise<ToolError | undefined> {
  const timedOut = failure(
    "DATABASE_UNAVAILABLE",
    `The database has not answered in ${TIMEOUT_SECONDS} s`,
    "Run toolrail doctor.",
  );
  let pending: Promise<ToolError | undefined> | undefined;
  return () => {
    pending ??= ping()
      .then(
        () => undefined,
        (thrown) => toFailure(thrown).error,
      )
      .finally(() => {
        pending = undefined;
      });
    return Promise.race([pending, sleep(TIMEOUT_SECONDS * 1000, timedOut.error, { ref: false })]);
  };
}
