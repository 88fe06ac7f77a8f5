import { accessSync, constants, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type ToolError, toFailure } from "@toolrail/error-shape";
import type { Database } from "./choose.ts";

/** Reads from each store in use, and gives the errors. Calls ignore a failing guard or cache, so only this reports them. */
export async function checkStores(database: Database, folder: string): Promise<ToolError[]> {
  const { stores, requireOneLedger } = database;
  const [tasks, deliveries] = [await database.openTasks(), await database.openDeliveries()];
  const connections = await database.openConnections();
  const reads = {
    "ledger.db": () => stores.ledger.get(""),
    "guard.db": () => stores.guard.get(""),
    "approvals.db": () => stores.approvals.pending(""),
    "continuations.db": () => stores.continuations.get("", ""),
    "reads.db": () => stores.cache?.drop(""),
    "grades.db": () => stores.grades.get([]),
    "activity.db": () => stores.activity?.untrusted(""),
    "tasks.db": () => tasks.get("", ""),
    "deliveries.db": () => deliveries.countWaiting(""),
    "connections.db": () => connections.get(""),
    copies: () => database.wasCopied(""),
  };
  const errors: ToolError[] = [];
  for (const [name, read] of Object.entries(reads)) {
    const file = stores.ledger.isRemote ? undefined : join(folder, name);
    if (file && !existsSync(file)) continue;
    const error = await tryRead(read, file);
    if (error) errors.push(error);
    // Every other store would time out in the same way.
    if (error?.code === "DATABASE_UNAVAILABLE") break;
  }
  const wrongLedger = errors.length === 0 && (await tryRead(requireOneLedger, undefined));
  if (wrongLedger) errors.push(wrongLedger);
  tasks.close();
  deliveries.close();
  connections.close();
  return errors;
}

async function tryRead(read: () => unknown, file: string | undefined): Promise<ToolError | undefined> {
  try {
    await read();
    // A file that cannot be written can still be read.
    if (file) for (const path of [file, dirname(file)]) accessSync(path, constants.W_OK);
    return undefined;
  } catch (thrown) {
    return toFailure(thrown).error;
  }
}
