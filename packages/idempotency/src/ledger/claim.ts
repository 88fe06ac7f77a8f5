import { randomBytes } from "node:crypto";
import { type Failure, failure, ToolrailError, toFailure } from "@toolrail/error-shape";
import { fingerprint } from "../fingerprint.ts";
import { isStorable, storedArguments } from "../json.ts";
import { duplicate, inProgress, mismatch, otherAccount, unavailable, unknownOutcome } from "./answers.ts";
import { withdraw } from "./catch-up.ts";
import { change } from "./change.ts";
import { findDuplicate } from "./duplicate.ts";
import { leaseFrom, recovered } from "./lease.ts";
import { OPEN, type WriteRecord } from "./record.ts";
import type { Core, Write } from "./types.ts";

const MAX_KEY_LENGTH = 255;

export type Claimant = Pick<
  Write,
  "caller" | "key" | "tool" | "args" | "account" | "resend_seconds" | "refuse_duplicate" | "prepare"
> &
  Pick<WriteRecord, "parent" | "position" | "ops"> & {
    /** Part of a keyed batch, whose key already says that it is meant. */
    isDistinct?: boolean;
  };

/** A new record that this process holds, or the earlier one that has the same key and arguments. */
export type Claim = { ok: true; record: WriteRecord; isNew: boolean };

export async function claim(core: Core, claimant: Claimant): Promise<Claim | Failure> {
  const { key } = claimant;
  if (key !== undefined && (typeof key !== "string" || key.length === 0 || key.length > MAX_KEY_LENGTH)) {
    return failure(
      "INVALID_ARGUMENT",
      `The key must be 1 to ${MAX_KEY_LENGTH} characters long`,
      "Call again with such a key.",
      {
        path: "idempotency_key",
      },
    );
  }
  const args = storedArguments(claimant.args);
  const hash = fingerprint([claimant.tool, claimant.args]);
  try {
    for (;;) {
      const record = newRecord(core, { ...claimant, args }, hash, await core.store.now());
      const unlessTwin = key === undefined && !claimant.isDistinct;
      const found = await core.store.insert(record, { unlessTwin }).catch((error) => {
        withdraw(core, record);
        throw error;
      });
      if (!found) return (await refuseDuplicate(core, record, claimant)) ?? { ok: true, record, isNew: true };
      const rival = await recovered(core, found);
      if (rival && key !== undefined) return sameKey(rival, record);
      if (rival && OPEN.includes(rival.state))
        return rival.state === "unknown" ? unknownOutcome(rival) : inProgress(rival, true);
    }
  } catch (error) {
    return unavailable(error);
  }
}

/** Gives up a new record that would repeat a recent write, or of which that cannot be told. */
async function refuseDuplicate(core: Core, record: WriteRecord, claimant: Claimant): Promise<Failure | undefined> {
  if (!claimant.refuse_duplicate) return undefined;
  const refusal = await findDuplicate(core, record, claimant.refuse_duplicate).then(
    (earlier) => earlier && duplicate(earlier, record.created_at),
    unavailable,
  );
  if (refusal) await change(core, record, () => "delete").catch(() => withdraw(core, record));
  return refusal;
}

function sameKey(earlier: WriteRecord, now: WriteRecord): Claim | Failure {
  if (earlier.tool !== now.tool) return mismatch(earlier, `another tool, ${earlier.tool}`);
  if (earlier.fingerprint !== now.fingerprint) return mismatch(earlier, "other arguments");
  if (earlier.account !== now.account) return otherAccount(earlier);
  return { ok: true, record: earlier, isNew: false };
}

let sequence = 0;

function newRecord(core: Core, claimant: Claimant, hash: string, now: number): WriteRecord {
  const { caller = "local", key, tool, args, account, resend_seconds, prepare, parent, position, ops } = claimant;
  // The sequence keeps one process's writes in order within a millisecond.
  const order = now.toString(36).padStart(9, "0") + (sequence++ % 36 ** 4).toString(36).padStart(4, "0");
  return {
    id: `w_${order}${randomBytes(6).toString("hex")}`,
    ...{ caller, key, tool, args, account, parent, position, ops },
    fingerprint: hash,
    // With nothing to do first, one commit serves for both.
    state: prepare ? "reserved" : "sent",
    revision: 1,
    attempt: 1,
    lease: leaseFrom(core, now),
    created_at: now,
    updated_at: now,
    resend_until: resend_seconds ? now + resend_seconds * 1000 : undefined,
  };
}

/** Takes a reservation through `prepare` to `sent`. If that fails, the key is free again. */
export async function commit(
  core: Core,
  record: WriteRecord,
  prepare: Claimant["prepare"],
): Promise<{ ok: true; record: WriteRecord } | Failure> {
  if (!prepare) return { ok: true, record };
  const release = async (refusal: Failure) => {
    await change(core, record, ({ state }) => (state === "reserved" ? "delete" : undefined)).catch(() => undefined);
    return refusal;
  };
  let before: unknown;
  try {
    before = await prepare();
    if (!isStorable(before))
      throw new ToolrailError(
        "INVALID_ARGUMENT",
        "What prepare gave is not JSON data. Nothing was sent",
        "Have it give plain data, with a bigint as a string.",
      );
  } catch (error) {
    return release({ ok: false, error: { ...toFailure(error).error, safe_to_retry: true } });
  }
  try {
    const sent = await change(core, record, ({ state }, now) =>
      state === "reserved" ? { state: "sent", before, lease: leaseFrom(core, now) } : undefined,
    );
    return sent ? { ok: true, record: sent } : unavailable("its reservation lapsed");
  } catch (error) {
    withdraw(core, record);
    return release(unavailable(error));
  }
}
