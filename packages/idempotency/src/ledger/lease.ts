import { hostname } from "node:os";
import { toFailure } from "@toolrail/error-shape";
import { change } from "./change.ts";
import type { WriteRecord } from "./record.ts";
import type { Core } from "./types.ts";

const HOST = hostname();

export function leaseFrom(core: Core, now: number): WriteRecord["lease"] {
  return { until: now + core.leaseMs, host: HOST, pid: process.pid };
}

/** Renews the record's lease for as long as `work` runs. */
export async function holding<Result>(core: Core, record: WriteRecord, work: () => Promise<Result>): Promise<Result> {
  const renew = () =>
    change(
      core,
      record,
      (current, now) =>
        current.lease && current.attempt === record.attempt ? { lease: leaseFrom(core, now) } : undefined,
      // A lease that cannot be renewed lapses, which is safe.
    ).catch(() => undefined);
  const timer = setInterval(renew, core.leaseMs / 3).unref();
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

/** The record as it really stands: if the process that held it has died, what that leaves. Nothing if it is gone. */
export async function recovered(core: Core, record: WriteRecord | undefined): Promise<WriteRecord | undefined> {
  if (!record?.lease || !hasLapsed(core, record.lease, await core.store.now())) return record;
  try {
    await change(core, record, (current, now) =>
      current.lease && hasLapsed(core, current.lease, now) ? leftByDeath(current) : undefined,
    );
  } catch (error) {
    if (toFailure(error).error.code !== "STORAGE_UNAVAILABLE") throw error;
    // On a full disk a person must still be able to see it.
    const left = leftByDeath(record);
    return left === "delete" ? record : { ...record, ...left, lease: undefined };
  }
  return core.store.get(record.id);
}

function leftByDeath({ state, reply }: WriteRecord): Partial<WriteRecord> | "delete" {
  if (state === "reserved") return "delete";
  if (state === "undoing") return { state: "undo_unknown", note: "The undo was interrupted." };
  if (reply)
    return { state: "succeeded", inverse: { impossible: "it was interrupted before its inverse was confirmed" } };
  return { state: "unknown", note: "It was interrupted after it was sent." };
}

function hasLapsed(core: Core, { until, host, pid }: NonNullable<WriteRecord["lease"]>, now: number): boolean {
  if (until <= now) return true;
  // Containers can share a host name and not see each other's processes.
  if (core.store.isRemote) return false;
  // On this machine there is no need to wait: signal 0 only asks whether the process exists.
  try {
    return host === HOST && !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
