import { viewSchema } from "@toolrail/error-shape";
import { type Args, isHttp, MASK, type Tool, type Undo } from "@toolrail/schema-core";
import { isTask, referencesIn, resolveReferences } from "@toolrail/schema-core/calls";
import { generateTrials } from "../arguments/trials.ts";
import { findWriters, type KnownTools } from "../known-tools.ts";
import type { Grading } from "../types.ts";
import { examplesOf, toAttempt } from "./attempt.ts";
import { type Attempt, type Pretest, toPretest, type Verdict } from "./outcomes.ts";
import { findRefusal, type Run } from "./run.ts";

type Written = Attempt & { left?: Grading["left_write"] };

/** Runs each write once and undoes it, one at a time. The first that cannot be undone stops the rest. */
export async function pretestWrites(
  tools: Tool[],
  known: KnownTools,
  run: Run,
): Promise<{ pretests: Map<string, Pretest>; left?: Grading["left_write"] }> {
  const pretests = new Map<string, Pretest>();
  let left: Grading["left_write"];
  for (const tool of tools) {
    const written: Written = left ? { code: "CANCELLED" } : await pretestWrite(tool, known, run);
    left ??= written.left;
    pretests.set(tool.name, toPretest(written));
  }
  return { pretests, left };
}

async function pretestWrite(tool: Tool, known: KnownTools, run: Run): Promise<Written> {
  const { undo } = run;
  if (!undo || !run.callable) return { code: "WRITE" };
  const writers = findWriters(tool, known);
  if (writers.length === 0 || !writers.every(hasReliableUndo)) return { code: "NOT_UNDOABLE" };
  const undos = writers.flatMap((writer) => writer?.undo ?? []);
  // A write never uses ids from replies, since those belong to real objects that nobody offered for testing.
  const [given] = tool.undo?.[0]?.kind === "declared" ? generateTrials(tool, run.values) : [];
  const trial = examplesOf(tool)[0] ?? given;
  if (!trial) return { code: "NO_ARGUMENTS", advice: "Write an example that is safe to send." };
  const stop =
    (await findRefusal(tool.name, run)) ??
    (await whyNotUndoable(undos, isTask(tool) ? undefined : trial.args, known, run));
  if (stop) return stop;

  // Neither the write nor its undo can be cancelled, since that could leave the write in place.
  const timed = await run.throttle(tool, () => run.call({ tool: tool.name, args: trial.args }));
  const { data: _, ...attempt } = toAttempt(tool, trial, timed);
  const { result } = timed;
  if (!result.ok) {
    const left = { tool: tool.name, write_id: result.error.write_id as string | undefined };
    return result.error.safe_to_retry ? attempt : { ...attempt, left };
  }
  const { write_id } = result;
  const isUndone = write_id !== undefined && result.undoable && (await undo(write_id)).ok;
  if (!isUndone) return { ...attempt, code: "NOT_UNDONE", detail: write_id, left: { tool: tool.name, write_id } };
  return ["DATA", "NO_DATA", "EMPTY_REPLY"].includes(attempt.code) ? { ...attempt, code: "UNDONE" } : attempt;
}

/** An inferred undo may prove wrong after the write. That is acceptable only for a create, which overwrites nothing. */
function hasReliableUndo(tool: Tool | undefined): boolean {
  if (!tool?.undo?.length) return false;
  const isPost = isHttp(tool) && tool.binding.method === "POST";
  return tool.undo.every(
    (undo) => undo.kind === "declared" || (undo.kind === "create" && undo.inverse && !undo.may_find && isPost),
  );
}

/**
 * Checks before the write that the undo's tools can be called and that the old values can be read. The arguments of a
 * task's step are not known yet, so its old values cannot be read.
 */
async function whyNotUndoable(
  undos: Undo[],
  args: Args | undefined,
  known: KnownTools,
  run: Run,
): Promise<Verdict | undefined> {
  for (const undo of undos) {
    const inverse = undo.kind === "update" ? undefined : undo.inverse;
    for (const needed of [inverse, undo.read]) {
      if (needed && (await findRefusal(known.get(needed.tool)?.name ?? needed.tool, run)))
        return { code: "NOT_UNDOABLE", detail: `${needed.tool} cannot be called` };
    }
    const old = referencesIn(inverse?.args).filter(({ $from }) => $from.startsWith("$before"));
    const reader = known.get(undo.read?.tool ?? "");
    if (old.length > 0 && !(reader && args && (await canRead(reader, undo.read?.args, args, old, run)))) {
      return { code: "NOT_UNDOABLE", detail: "the old values could not be read" };
    }
  }
  return undefined;
}

async function canRead(reader: Tool, template: unknown, $args: Args, old: unknown, run: Run): Promise<boolean> {
  try {
    const args = resolveReferences(template, { $args }, viewSchema(reader.input)) as Args;
    const { result } = await run.throttle(reader, () => run.call({ tool: reader.name, args }, run.signal));
    return result.ok && !JSON.stringify(resolveReferences(old, { $before: result.data })).includes(MASK);
  } catch {
    return false;
  }
}
