// What a person needs in order to undo or settle a write. All of it comes from the ledger.
import { type Path, type ToolError, toFailure, valueAt } from "@toolrail/error-shape";
import {
  type Entry,
  IN_EFFECT,
  MAX_OPS,
  type OpState,
  possibleOutcomes,
  type State,
  unknownWrite,
  type WriteRecord,
  whyNotUndoable,
} from "@toolrail/idempotency";
import { MASK } from "@toolrail/schema-core";
import { shorten } from "@toolrail/schema-core/calls";
import type { UndoPlan } from "@toolrail/schema-core/undo";
import { orThrow } from "../pipeline/execute.ts";
import { findInnerTool } from "../pipeline/find-tool.ts";
import { openLedger } from "../pipeline/ledger.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { maskEntry } from "../secrets/ledger.ts";
import type { Question, Result } from "../types.ts";
import { previewInverse } from "../undo/undo.ts";

/** One write in full. Secrets are masked, and a long reply or object is shortened. */
export type WriteDetails = Omit<Entry, "ops"> & {
  /** It changes whenever the write or one of its operations does. */
  revision: number;
  reply?: unknown;
  error?: ToolError;
  /** The read that finds the write's object, and that object as the write left it. */
  object?: { tool: string; args: unknown; left: unknown };
  changes?: { field: string; old?: unknown; new?: unknown }[];
  /** What an undo would send, in order. If the write is not `undoable`, what a partial undo would. */
  undo_calls: Question["calls"];
  /** Why some or all of what is in effect cannot be undone. */
  not_undoable: string[];
  /** What a person may settle it as. */
  outcomes: State[];
  ops?: (OpState & { args?: unknown })[];
};

export async function inspectWrite(
  context: RequestContext,
  { write_id }: { write_id: string },
): Promise<Result<WriteDetails>> {
  const { ledger } = context.stores;
  const entry = await openLedger(context).find({ write_id });
  const record = entry && (await ledger.get(write_id));
  if (!entry || !record) return unknownWrite(write_id);
  const ops = record.ops ? await ledger.list({ parent: write_id, limit: Math.max(MAX_OPS, record.ops.length) }) : [];
  ops.sort((one, other) => (other.position ?? 0) - (one.position ?? 0));
  const { read, left, watched } = (record.inverse?.input ?? {}) as UndoPlan;

  const { secrets } = context;
  await secrets.load([record.tool, ...ops.map(({ tool }) => tool), ...(read ? [read.tool] : [])]);
  const show = (value: unknown, tool: string, side: "input" | "output") => shorten(secrets.mask(value, { tool, side }));
  const argsById = new Map(ops.map(({ id, tool, args }) => [id, show(args, tool, "input")]));
  // Old values are masked in their places in the object, where a schema or a name shows which are secret.
  const showField = (path: Path, value: unknown) => {
    const placed = path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
    const masked = secrets.mask(placed, { tool: read?.tool ?? record.tool, side: "output" });
    const at = path.map((key) => (typeof key === "number" ? 0 : key));
    return value === undefined ? undefined : shorten(valueAt(masked, at) ?? (value === null ? null : MASK));
  };
  const data: WriteDetails = {
    ...(await maskEntry(secrets, entry)),
    revision: ops.reduce((sum, { revision }) => sum + revision, record.revision),
    object: read && {
      tool: read.tool,
      args: show(read.args, read.tool, "input"),
      left: show(left, read.tool, "output"),
    },
    changes: watched?.map(({ path, was }) => ({
      field: path.join("."),
      old: showField(path, was),
      new: showField(path, valueAt(left, path)),
    })),
    reply: showReply(context, record),
    error: secrets.mask(record.error),
    ...(await previewUndo(context, record.parent ? [] : record.ops ? ops : [record])),
    outcomes: possibleOutcomes(record, ops),
    ops: entry.ops?.map((op) => ({ ...op, args: argsById.get(op.write_id ?? "") })),
  };
  return { ok: true, data };
}

/** A call's record holds its whole reply. That of a batch holds its operations' replies, which are shown with each. */
function showReply({ secrets }: RequestContext, { tool, reply }: WriteRecord): unknown {
  if (!reply?.data || Array.isArray(reply.data)) return undefined;
  const { status, data, logs, warnings } = reply.data as Record<string, unknown>;
  return { status, data: shorten(secrets.mask(data, { tool, side: "output" })), ...secrets.mask({ logs, warnings }) };
}

async function previewUndo(context: RequestContext, writes: WriteRecord[]) {
  const undo_calls: Question["calls"] = [];
  const reasons = new Set<string>();
  for (const write of writes.filter(({ state }) => IN_EFFECT.includes(state))) {
    const plan = write.inverse?.input as UndoPlan | undefined;
    try {
      const reason = whyNotUndoable(write);
      if (reason) reasons.add(`${write.tool}: ${reason}`);
      if (reason || !plan?.call) continue;
      const { tool } = orThrow(await findInnerTool(context, plan.call.tool));
      await context.secrets.load([tool.name]);
      undo_calls.push(...(await previewInverse(context, tool, plan)));
    } catch (thrown) {
      reasons.add(`${write.tool}: ${toFailure(thrown).error.message}`);
    }
  }
  return context.secrets.mask({ undo_calls, not_undoable: [...reasons] });
}
