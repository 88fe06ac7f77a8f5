import { hostname } from "node:os";
import { toFailure } from "@toolrail/error-shape";
import type { WriteRecord } from "./record.ts";
import type { Context } from "./types.ts";
import { updateRecord } from "./update-record.ts";

const HOST = hostname();

export function newLease(context: Context, now: number): WriteRecord["lease"] {
  return { until: now + context.leaseMs, host: HOST, pid: process.pid };
}

/** Renews the record's lease for as long as `work` runs. */
export async function withLease<Result>(
  context: Context,
  record: WriteRecord,
  work: () => Promise<Result>,
): Promise<Result> {
  const renew = () =>
    updateRecord(
      context,
      record,
      (current, now) =>
        current.lease && current.attempt === record.attempt ? { lease: newLease(context, now) } : undefined,
      // A lease that cannot be renewed expires, which is safe.
    ).catch(() => undefined);
  const timer = setInterval(renew, context.leaseMs / 3).unref();
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

/** Returns the record, after updating its state if the process that held it has died. Returns undefined if it was deleted. */
export async function recover(context: Context, record: WriteRecord | undefined): Promise<WriteRecord | undefined> {
  if (!record?.lease || !hasExpired(context, record.lease, await context.store.now())) return record;
  try {
    await updateRecord(context, record, (current, now) =>
      current.lease && hasExpired(context, current.lease, now) ? fieldsAfterCrash(current) : undefined,
    );
  } catch (error) {
    if (toFailure(error).error.code !== "STORAGE_UNAVAILABLE") throw error;
    // If the update cannot be stored, as on a full disk, the record must still be shown.
    const left = fieldsAfterCrash(record);
    return left === "delete" ? record : { ...record, ...left, lease: undefined };
  }
  return context.store.get(record.id);
}

function fieldsAfterCrash({ state, reply }: WriteRecord): Partial<WriteRecord> | "delete" {
  if (state === "reserved") return "delete";
  if (state === "undoing") return { state: "undo_unknown", note: "The undo was interrupted." };
  if (reply)
    return { state: "succeeded", inverse: { impossible: "it was interrupted before its inverse was confirmed" } };
  return { state: "unknown", note: "It was interrupted after it was sent." };
}

function hasExpired(context: Context, { until, host, pid }: NonNullable<WriteRecord["lease"]>, now: number): boolean {
  if (until <= now) return true;
  // Containers can share a host name and not see each other's processes.
  if (context.store.isRemote) return false;
  // On this machine there is no need to wait: signal 0 only asks whether the process exists.
  try {
    return host === HOST && !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
