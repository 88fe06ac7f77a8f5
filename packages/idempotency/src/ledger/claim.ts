import { randomBytes } from "node:crypto";
import { type Failure, failure, ToolrailError, toFailure } from "@toolrail/error-shape";
import { fingerprint } from "../fingerprint.ts";
import { isStorable, storedArguments } from "../json.ts";
import { duplicate, inProgress, mismatch, otherAccount, unavailable, unknownOutcome } from "./errors.ts";
import { newLease, recover } from "./lease.ts";
import { IN_EFFECT, OPEN, type WriteRecord } from "./record.ts";
import { releaseKey } from "./retry-recording.ts";
import type { Context, Write } from "./types.ts";
import { updateRecord } from "./update-record.ts";

/** The newest identical write is nearly always the duplicate. An older one matters only if a person has just settled it. */
const MAX_CANDIDATES = 20;

const MAX_KEY_LENGTH = 255;

export type ClaimRequest = Pick<
  Write,
  "caller" | "key" | "tool" | "args" | "account" | "resend_seconds" | "refuse_duplicate" | "prepare"
> &
  Pick<WriteRecord, "parent" | "position" | "ops"> & {
    /** Set for an operation of a keyed batch. The batch's key shows that an identical write is intended. */
    isDistinct?: boolean;
  };

/** The result of claiming a key: a new record for this process, or the earlier one with the same key and arguments. */
export type Claim = { ok: true; record: WriteRecord; isNew: boolean };

export async function claim(context: Context, request: ClaimRequest): Promise<Claim | Failure> {
  const { key } = request;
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
  const args = storedArguments(request.args);
  const hash = fingerprint([request.tool, request.args]);
  try {
    for (;;) {
      const record = newRecord(context, { ...request, args }, hash, await context.store.now());
      const unlessTwin = key === undefined && !request.isDistinct;
      const found = await context.store.insert(record, { unlessTwin }).catch((error) => {
        releaseKey(context, record);
        throw error;
      });
      if (!found) return (await refuseDuplicate(context, record, request)) ?? { ok: true, record, isNew: true };
      const existing = await recover(context, found);
      if (existing && key !== undefined) return sameKey(existing, record);
      if (existing && OPEN.includes(existing.state))
        return existing.state === "unknown" ? unknownOutcome(existing) : inProgress(existing, true);
    }
  } catch (error) {
    return unavailable(error);
  }
}

/** Deletes a new record and returns an error if it duplicates a recent write, or if that cannot be checked. */
async function refuseDuplicate(
  context: Context,
  record: WriteRecord,
  request: ClaimRequest,
): Promise<Failure | undefined> {
  if (!request.refuse_duplicate) return undefined;
  const refusal = await findDuplicate(context, record, request.refuse_duplicate).then(
    (earlier) => earlier && duplicate(earlier, record.created_at),
    unavailable,
  );
  if (refusal) await updateRecord(context, record, () => "delete").catch(() => releaseKey(context, record));
  return refusal;
}

function sameKey(earlier: WriteRecord, now: WriteRecord): Claim | Failure {
  if (earlier.tool !== now.tool) return mismatch(earlier, `another tool, ${earlier.tool}`);
  if (earlier.fingerprint !== now.fingerprint) return mismatch(earlier, "other arguments");
  if (earlier.account !== now.account) return otherAccount(earlier);
  return { ok: true, record: earlier, isNew: false };
}

let sequence = 0;

function newRecord(context: Context, request: ClaimRequest, hash: string, now: number): WriteRecord {
  const { caller = "local", key, tool, args, account, resend_seconds, prepare, parent, position, ops } = request;
  // The sequence keeps one process's writes in order within a millisecond.
  const order = now.toString(36).padStart(9, "0") + (sequence++ % 36 ** 4).toString(36).padStart(4, "0");
  return {
    id: `w_${order}${randomBytes(6).toString("hex")}`,
    ...{ caller, key, tool, args, account, parent, position, ops },
    fingerprint: hash,
    // Without `prepare`, the reserved state is skipped, which saves a commit.
    state: prepare ? "reserved" : "sent",
    revision: 1,
    attempt: 1,
    lease: newLease(context, now),
    created_at: now,
    updated_at: now,
    resend_until: resend_seconds ? now + resend_seconds * 1000 : undefined,
  };
}

/** Runs `prepare`, then moves a reserved record to `sent`. If that fails, the key is free again. */
export async function commit(
  context: Context,
  record: WriteRecord,
  prepare: ClaimRequest["prepare"],
): Promise<{ ok: true; record: WriteRecord } | Failure> {
  if (!prepare) return { ok: true, record };
  const release = async (refusal: Failure) => {
    await updateRecord(context, record, ({ state }) => (state === "reserved" ? "delete" : undefined)).catch(
      () => undefined,
    );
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
    const sent = await updateRecord(context, record, ({ state }, now) =>
      state === "reserved" ? { state: "sent", before, lease: newLease(context, now) } : undefined,
    );
    return sent ? { ok: true, record: sent } : unavailable("its reservation lapsed");
  } catch (error) {
    releaseKey(context, record);
    return release(unavailable(error));
  }
}

/**
 * Finds a recent identical write of the same caller that is still in effect. `record` must already be in the store, where
 * it blocks later duplicates without a key, so that none can succeed between this check and the send.
 */
async function findDuplicate(
  context: Context,
  record: WriteRecord,
  { seconds, unless, parts = [] }: NonNullable<Write["refuse_duplicate"]>,
): Promise<WriteRecord | undefined> {
  const { caller, created_at } = record;
  for (const hash of new Set([record.fingerprint, ...parts.map(({ tool, args }) => fingerprint([tool, args]))])) {
    const identical = await context.store.list({ caller, fingerprint: hash, states: IN_EFFECT, limit: MAX_CANDIDATES });
    const found = identical.find(
      (earlier) =>
        earlier.fingerprint === hash &&
        !earlier.is_pruned &&
        created_at - earlier.updated_at < seconds * 1000 &&
        !unless?.(earlier.inverse),
    );
    if (found) return found;
  }
  return undefined;
}
