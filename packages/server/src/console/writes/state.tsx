import type { Entry } from "@toolrail/gateway";
import { Badge } from "../values.tsx";

/** What a write is called: its tool, unless it is a batch or a script. */
export const nameWrite = ({ tool }: { tool: string }) =>
  tool === "run" ? "Script" : tool === "batch" ? "Batch" : tool;

/** A write's state, which is green only if all of it is known to stand. */
export function State({ write: { state, is_partial, note } }: { write: Pick<Entry, "state" | "is_partial" | "note"> }) {
  if (is_partial) return <Badge text="partly done" tone="warn" />;
  if (state === "undone" && note) return <Badge text="undone, with a note" tone="warn" />;
  return <Badge text={state} tone={state === "stopped" ? "warn" : undefined} />;
}
