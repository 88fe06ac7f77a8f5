import { fingerprint } from "../fingerprint.ts";
import { type WriteRecord, whyNotUndoable } from "./record.ts";
import type { Core, Inspection, InverseHandler, Standing } from "./types.ts";

/** The most operations in one batch. */
export const MAX_OPS = 200;

export function handlerOf(core: Core, { inverse }: WriteRecord): InverseHandler<unknown> | undefined {
  const name = inverse?.name;
  return name !== undefined && Object.hasOwn(core.inverses, name)
    ? (core.inverses[name] as InverseHandler<unknown>)
    : undefined;
}

/** How a write's object stands, or nothing if it has no way to be read. Throws if reading it fails. */
export async function inspect(
  core: Core,
  record: WriteRecord,
  purpose: Inspection["purpose"],
): Promise<Standing | undefined> {
  const handler = handlerOf(core, record);
  if (!handler?.inspect) return undefined;
  const undoneSince = () =>
    core.store.list({ caller: record.caller, states: ["undone"], after: record.id, limit: MAX_OPS });
  return handler.inspect(record.inverse?.input, { purpose, undoneSince });
}

/** `inspect`, with a second look if the object is not found, since a proxy or a replica can say so by mistake. */
export async function inspectTwice(core: Core, record: WriteRecord, purpose: Inspection["purpose"]) {
  const standing = await inspect(core, record, purpose);
  return standing?.state === "missing" ? inspect(core, record, purpose) : standing;
}

/** Whether an object is as its inverse, which has been sent, should leave it. */
export const isReversed = (standing?: Standing) => standing?.state === "reverted" || standing?.state === "missing";

/** A batch's later operations can change what its earlier ones made. This tells that from anybody else's change. */
export function markOf({ state, changes }: Standing): string {
  // Stored marks have one word for an object that is gone.
  return fingerprint([state === "missing" ? "reverted" : state, changes]);
}

/** The records of a batch's writes, in order. */
export async function opsOf(core: Core, batch: WriteRecord): Promise<WriteRecord[]> {
  const records = await core.store.list({ parent: batch.id, limit: MAX_OPS });
  return records.sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
}

/** Those of a finished batch's writes that were made. It may have gone on past one that was refused. */
export async function writesOf(core: Core, batch: WriteRecord): Promise<WriteRecord[]> {
  return (await opsOf(core, batch)).filter(({ state }) => state !== "rejected");
}

/** Whether an operation's object stands as its batch left it. */
export function isAsLeft(batch: WriteRecord, op: WriteRecord, standing: Standing): boolean {
  return batch.ops?.[op.position ?? -1]?.left_as === markOf(standing);
}

/** Why this ledger cannot undo all of some writes; empty if it can. */
export function firstReason(core: Core, writes: WriteRecord[]): string {
  for (const write of writes) {
    const reason =
      whyNotUndoable(write) ?? (!handlerOf(core, write) && `no inverse named ${write.inverse?.name} is registered`);
    if (reason) return write.parent ? `operation ${write.position} (${write.tool}): ${reason}` : reason;
  }
  return "";
}
