import { findHandler, inspectWithRetry, isAsLeft } from "./inspect.ts";
import type { WriteRecord } from "./record.ts";
import type { Context, Impact } from "./types.ts";

/** What else undoing a write would affect. Throws if that cannot be checked. */
export async function assess(context: Context, write: WriteRecord): Promise<Impact> {
  return (await findHandler(context, write)?.assess?.(write.inverse?.input, { write })) ?? {};
}

/** Assesses all the writes of one undo before any is undone. If there is a conflict, no doubts are returned. */
export async function assessAll(
  context: Context,
  record: WriteRecord,
  writes: WriteRecord[],
): Promise<{ conflict?: string; doubts: string[] }> {
  const doubts: string[] = [];
  for (const write of writes) {
    const impact = await assess(context, write);
    if (!impact.conflict && !impact.doubts?.length) continue;
    // The inverse will not be sent to an object that is gone, or that somebody has changed.
    const status = await inspectWithRetry(context, write, "before_undo");
    const isChangedByBatch = status?.state === "changed" && isAsLeft(record, write, status);
    const isUnfinished = record.ops !== undefined && !record.reply;
    if (status && status.state !== "intact" && !isChangedByBatch && !isUnfinished) continue;
    if (impact.conflict) return { conflict: describeOp(write, impact.conflict), doubts: [] };
    doubts.push(...(impact.doubts ?? []));
  }
  return { doubts };
}

/** Why an inverse must not be sent, given the doubts that a person has accepted. */
export function whyBlocked({ conflict, doubts = [] }: Impact, accepted: string[]): string | undefined {
  const open = doubts.filter((doubt) => !accepted.includes(doubt));
  return conflict ?? (open.length > 0 ? `${open.join(" ")} Undoing it needs a person's confirmation.` : undefined);
}

export function describeOp({ parent, position, tool }: WriteRecord, note: string): string {
  return parent ? `Operation ${position} (${tool}): ${note} Nothing was undone.` : note;
}
