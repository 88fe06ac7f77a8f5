import { type Failure, failure, ToolrailError } from "@toolrail/error-shape";
import { fingerprint } from "../fingerprint.ts";
import { claim } from "./claim.ts";
import { inProgress, mismatch, unknownOutcome } from "./errors.ts";
import { whyCannotUndo } from "./inspect.ts";
import { appendToJournal, deleteJournal, evicted, loadJournal } from "./journal.ts";
import { newLease, recover, withLease } from "./lease.ts";
import { IN_PROGRESS, type WriteRecord } from "./record.ts";
import { replay } from "./replay.ts";
import { loadCurrentOps, rollBack } from "./roll-back.ts";
import { markAsLeft } from "./run-batch.ts";
import { resend, toStoredReply, written } from "./send.ts";
import type { Context, Write, Written } from "./types.ts";
import { undoneFields, updateRecord } from "./update-record.ts";
import { write } from "./write.ts";

/** Names a session. `key` may be the `write_id` of an earlier one. Until it has finished, `args` may change. */
export type SessionRequest = Pick<Write, "key" | "tool" | "refuse_duplicate"> & {
  caller: string;
  args: Record<string, unknown>;
  /** More fields for the record's `args`, which are only shown. It is called at the end of each attempt. */
  shown?(): Record<string, unknown>;
  /** For a key that was made up on the caller's behalf: whether this session may be a correction of `earlier`. */
  mayCorrect?(earlier: WriteRecord): Promise<boolean>;
};

/** Writes that are chosen one at a time, and share a key and a `write_id`. It has no record until it stores something. */
export type Session = {
  /** What earlier attempts appended, in order. */
  journal: unknown[];
  append(entry: unknown): Promise<void>;
  /**
   * Makes a write, or replays an identical one of an earlier attempt. Make one at a time. Without a key, a first write
   * that a recently stopped session has made gives `DUPLICATE_WRITE`, with that session's id as `stopped_id`.
   */
  write<Data, Before>(request: Write<Data, Before>): Promise<Written<Data> | Failure>;
  /** The number of earlier attempts' writes that this one has not replayed, by tool. */
  unused(): Record<string, number>;
  /** Ends the session for good. Its key then replays `data`. Returns undefined if it wrote nothing. */
  finish(data: unknown): Promise<Written | undefined>;
  /** Ends this attempt, so that another can go on. Returns undefined if nothing was written and `keep` is not set. */
  stop(note: string, options?: { keep?: boolean; rollBack?: boolean }): Promise<Stopped | undefined>;
};

/** What a stopped session leaves in effect: the number of writes, by tool. */
export type Stopped = { write_id: string; standing: Record<string, number>; warnings: string[] };

const MAX_IDENTICAL = 1000;
/** How long after a session stops another that starts with one of its writes counts as its correction. */
const CORRECTION_MS = 10 * 60 * 1000;
const MAX_CORRECTED = 20;
const isMade = ({ state }: WriteRecord) => state !== "rejected" && state !== "undone";
// A session is `rejected` once a person has settled that its only write did not happen.
const isOpen = ({ state }: WriteRecord) => state === "stopped" || state === "unknown" || state === "rejected";
const toError = ({ error: { code, message, next_step, ...details } }: Failure) =>
  new ToolrailError(code, message, next_step, details);

/** Starts a session or takes over an unfinished one, and runs `work` with it. A finished one is replayed instead. */
export async function withSession<Result>(
  context: Context,
  request: SessionRequest,
  work: (session: Session) => Promise<Result>,
): Promise<Result | Written | Failure> {
  const earlier = await recover(context, await findEarlier(context, request));
  if (earlier && earlier.tool !== request.tool) return mismatch(earlier, `another tool, ${earlier.tool}`);
  if (earlier && !isOpen(earlier)) {
    const isChanged = earlier.state === "succeeded" && hasOtherArgs(earlier, request);
    return isChanged && !earlier.is_pruned ? mismatch(earlier, "other arguments") : replay(context, earlier);
  }

  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const hold = (record: WriteRecord) => void withLease(context, record, () => released);
  try {
    if (!earlier) return await work(createSession(context, request, hold, { journal: [], ops: [] }));
    const journal = await loadJournal(context, earlier);
    const record = await updateRecord(context, earlier, (current, now) =>
      isOpen(current) && current.attempt === earlier.attempt
        ? {
            state: "sent",
            attempt: current.attempt + 1,
            lease: newLease(context, now),
            args: request.args,
            error: undefined,
          }
        : undefined,
    );
    if (!record) return inProgress(earlier);
    hold(record);
    return await work(
      createSession(context, request, hold, { record, journal, ops: await loadCurrentOps(context, record) }),
    );
  } finally {
    release();
  }
}

const hasOtherArgs = (earlier: WriteRecord, { args }: SessionRequest) =>
  Object.entries(args).some(([name, value]) => fingerprint([Object(earlier.args)[name]]) !== fingerprint([value]));

/** Without a key, the same request goes on with its own unfinished session. */
async function findEarlier({ store }: Context, { caller, key, tool, args }: SessionRequest) {
  if (key === undefined) {
    const states = ["sent", "stopped", "unknown"] as const;
    const same = await store.list({ caller, fingerprint: fingerprint([tool, args]), states, limit: MAX_IDENTICAL });
    return same.find((record) => record.key === undefined);
  }
  const named = key.startsWith("w_") ? await store.get(key) : undefined;
  return named?.caller === caller ? named : store.getByKey(caller, key);
}

/** The session that made one of `writes`, and that `request` corrects or has already corrected. */
async function findCorrected(context: Context, request: SessionRequest, writes: WriteRecord[]) {
  const { tool, mayCorrect } = request;
  const since = (await context.store.now()) - CORRECTION_MS;
  const parents = new Set(writes.filter(isMade).flatMap(({ parent }) => parent ?? []));
  for (const id of [...parents].slice(0, MAX_CORRECTED)) {
    const session = await recover(context, await context.store.get(id));
    if (session?.tool !== tool) continue;
    const isCorrected = mayCorrect
      ? (isOpen(session) || !hasOtherArgs(session, request)) && (await mayCorrect(session))
      : isOpen(session) && session.updated_at > since;
    if (isCorrected) return session;
  }
  return undefined;
}

function createSession(
  context: Context,
  request: SessionRequest,
  hold: (record: WriteRecord) => void,
  earlier: { record?: WriteRecord; journal: unknown[]; ops: WriteRecord[] },
): Session {
  let { record } = earlier;
  let entries = earlier.journal.length;
  /** The writes that this attempt has made or replayed. */
  const used = new Set<string>();
  /** Once a replay has lacked its reply, the session may be on another path, so it neither writes nor finishes. */
  let lacksReply = false;
  const unsettled = new Map(
    earlier.ops.filter((op) => isMade(op) && op.state !== "succeeded").map((op) => [op.id, op]),
  );

  // A key that comes with a rule against duplicates was made up on the caller's behalf, and shows no intent.
  const isDistinct = request.key !== undefined && !request.refuse_duplicate;
  const shownArgs = () => ({ ...request.args, ...request.shown?.() });

  async function begin(): Promise<WriteRecord> {
    if (record) return record;
    const claimed = await claim(context, { ...request, ops: [] });
    if (!claimed.ok) throw toError(claimed);
    if (!claimed.isNew) throw toError(inProgress(claimed.record));
    record = claimed.record;
    hold(record);
    return record;
  }

  /** Throws if another process has taken the session over, as it may after a long stall. */
  async function update(fields: Partial<WriteRecord> | "delete"): Promise<WriteRecord> {
    const own = await begin();
    const updated = await updateRecord(context, own, ({ state, attempt }) =>
      attempt === own.attempt && (state === "sent" || state === "unknown") ? fields : undefined,
    );
    if (!updated) throw toError(inProgress(own));
    record = updated;
    return updated;
  }

  async function writeOnce<Data, Before>(step: Write<Data, Before>): Promise<Written<Data> | Failure> {
    const { id, caller, ops = [] } = await begin();
    const query = { caller, fingerprint: fingerprint([step.tool, step.args]), limit: MAX_IDENTICAL };
    const found = await context.store.list(query);
    const isFirst = !earlier.record && ops.length === 0;
    const stopped = isFirst && (!isDistinct || request.mayCorrect) && (await findCorrected(context, request, found));
    if (stopped) {
      const message = `${stopped.id} has already made this write`;
      return failure("DUPLICATE_WRITE", message, `Use ${stopped.id} as the key.`, { stopped_id: stopped.id });
    }
    const identical = found.filter((op) => op.parent === id && op.state !== "rejected");
    const made = identical.findLast((op) => !used.has(op.id));
    lacksReply ||= made?.state === "succeeded" && made.reply?.is_evicted === true;
    if (lacksReply) throw evicted(id);
    if (made?.state === "succeeded")
      return written(made, made.reply?.data as Data, true, whyCannotUndo(context, [made]));
    if (made?.state === "unknown") {
      unsettled.delete(made.id);
      return (await resend(context, made, step)) ?? unknownOutcome(made);
    }
    const [blocking = made] = unsettled.values();
    if (blocking) return whyBlocked(blocking);

    await update({ ops: [...ops, { tool: step.tool }] });
    const refuse_duplicate = isDistinct || identical.length > 0 ? undefined : step.refuse_duplicate;
    const result = await write(context, {
      ...step,
      caller,
      parent: id,
      position: ops.length,
      isDistinct,
      refuse_duplicate,
    });
    // A write that was never sent has no record, and needs no place in the list.
    if (!result.ok && !result.error.write_id) await update({ ops });
    return result;
  }

  return {
    journal: earlier.journal,
    append: async (entry) => appendToJournal(context, await begin(), entries++, entry),
    async write(step) {
      const result = await writeOnce(step);
      if (result.ok) used.add(result.write_id);
      return result;
    },
    unused: () => countByTool(earlier.ops.filter((op) => isMade(op) && !used.has(op.id))),
    async finish(data) {
      if (!record) return undefined;
      if (lacksReply) throw evicted(record.id);
      const writes = (await loadCurrentOps(context, record)).filter(isMade);
      const open = writes.find(({ state }) => state !== "succeeded");
      if (open) throw toError(whyBlocked(open));
      const ops = await markAsLeft(context, structuredClone(record.ops ?? []), writes);
      const reply = toStoredReply(data);
      const fields = { state: "succeeded" as const, reply, ops, note: undefined, args: shownArgs() };
      const ended = await update(writes.length > 0 ? fields : "delete");
      await deleteJournal(context, ended);
      return writes.length > 0 ? written(ended, data, false, whyCannotUndo(context, writes)) : undefined;
    },
    async stop(note, options = {}) {
      if (!record) return undefined;
      // This shows that the session is still ours, before anything is rolled back.
      const own = await update({ note, args: shownArgs() });
      const { warnings = [] } = options.rollBack ? await rollBack(context, own) : {};
      const ops = await loadCurrentOps(context, own);
      const writes = ops.filter(isMade);
      if (writes.length === 0 && !options.keep) {
        await deleteJournal(context, own);
        // If it never changed anything, its key is free again.
        await update(ops.some(({ state }) => state === "undone") ? undoneFields(note) : "delete");
        return undefined;
      }
      await update({ state: writes.every(({ state }) => state === "succeeded") ? "stopped" : "unknown" });
      return { write_id: own.id, standing: countByTool(writes.filter(({ state }) => state !== "unknown")), warnings };
    },
  };
}

function countByTool(writes: WriteRecord[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { tool } of writes) counts[tool] = (counts[tool] ?? 0) + 1;
  return counts;
}

function whyBlocked(op: WriteRecord): Failure {
  if (IN_PROGRESS.includes(op.state)) return inProgress(op);
  if (op.state === "unknown") return unknownOutcome(op);
  const message = `Part of ${op.parent} has been rolled back, so it cannot go on`;
  return failure("NOT_UNDOABLE", message, "Check what stands in its history, and use a new key for what is left.");
}
