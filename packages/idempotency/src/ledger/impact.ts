import { handlerOf, inspectTwice, isAsLeft } from "./inspect.ts";
import type { WriteRecord } from "./record.ts";
import type { Core, Impact } from "./types.ts";

/** What else undoing a write would affect. Throws if that cannot be looked into. */
export async function assess(core: Core, write: WriteRecord): Promise<Impact> {
  return (await handlerOf(core, write)?.assess?.(write.inverse?.input, { write })) ?? {};
}

/** `assess` for all the writes of one undo, before any is touched. A conflict leaves nothing to ask a person. */
export async function assessAll(
  core: Core,
  record: WriteRecord,
  writes: WriteRecord[],
): Promise<{ conflict?: string; doubts: string[] }> {
  const doubts: string[] = [];
  for (const write of writes) {
    const impact = await assess(core, write);
    if (!impact.conflict && !impact.doubts?.length) continue;
    // The inverse will not be sent to an object that is gone, or that somebody has changed.
    const standing = await inspectTwice(core, write, "before_undo");
    const isChangedByBatch = standing?.state === "changed" && isAsLeft(record, write, standing);
    const isUnfinished = record.ops !== undefined && !record.reply;
    if (standing && standing.state !== "intact" && !isChangedByBatch && !isUnfinished) continue;
    if (impact.conflict) return { conflict: aboutOp(write, impact.conflict), doubts: [] };
    doubts.push(...(impact.doubts ?? []));
  }
  return { doubts };
}

/** Why an inverse must not be sent, given the doubts that a person has accepted. */
export function objection({ conflict, doubts = [] }: Impact, accepted: string[]): string | undefined {
  const open = doubts.filter((doubt) => !accepted.includes(doubt));
  return conflict ?? (open.length > 0 ? `${open.join(" ")} Undoing it needs a person's confirmation.` : undefined);
}

export function aboutOp({ parent, position, tool }: WriteRecord, note: string): string {
  return parent ? `Operation ${position} (${tool}): ${note} Nothing was undone.` : note;
}
