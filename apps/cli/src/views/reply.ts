import type { Success } from "@toolrail/gateway";
import { clean, paint, type View } from "@toolrail/terminal";

/** The command that undoes a write. A caller's name may come from an OAuth token, so it is quoted for the shell. */
export function undoCommand(writeId: string, caller = "local"): string {
  const word = /^\w[\w.:@-]*$/.test(caller) ? caller : `'${caller.replaceAll("'", "'\\''")}'`;
  return `toolrail undo ${writeId}${caller === "local" ? "" : ` --caller ${word}`}`;
}

export const replyView =
  (caller: string | undefined): View<unknown> =>
  (data, result) => {
    const { content = [], dry_run, replayed, cached, age_seconds, job, location } = result as Success;
    const { write_id, undoable, not_undoable, logs = [] } = result as Success;
    const undo = (id: string) =>
      undoable ? `To undo: ${undoCommand(id, caller)}` : `${id} cannot be undone: ${not_undoable}`;
    const text = typeof data === "string" ? data : JSON.stringify(data, null, 2);
    return [
      ...logs.map((line) => paint("dim", line)),
      data === undefined ? paint("green", "Done.") : clean(text),
      ...content.map(({ type }) => paint("dim", `With ${type} content, which --json gives.`)),
      ...(location && !job ? [paint("dim", clean(`Location: ${location}`))] : []),
      ...(job ? [paint("dim", clean(`Job ${job.state}. Its report: ${job.tool} ${JSON.stringify(job.args)}`))] : []),
      ...(dry_run ? [paint("yellow", "A dry run: nothing was sent.")] : []),
      ...(cached ? [paint("dim", `From the cache, as read ${age_seconds} s ago.`)] : []),
      ...(replayed ? [paint("yellow", "Replayed from the first use of this key: nothing was written.")] : []),
      ...(write_id ? [paint("dim", undo(write_id))] : []),
    ];
  };

export const undoneView: View<unknown> = (data, result) => {
  const { state } = data as { state?: string };
  const { undone, remaining = [] } = data as {
    undone?: string[];
    remaining?: { write_id: string; tool: string; reason: string }[];
  };
  if (state === "partly_undone") {
    const lines = remaining.map(({ write_id, tool, reason }) => clean(`  ${write_id} ${tool}: ${reason}`));
    return [paint("yellow", "These writes are still in effect:"), ...lines];
  }
  if (undone?.length === 0) return ["There was nothing to undo."];
  if (state === "undoing") return [paint("yellow", "It is being undone.")];
  if (state === "not_found") return [paint("yellow", "Its object was not found.")];
  return [paint("green", (result as Success).replayed ? "It was undone already." : "Undone.")];
};
