import { type Failure, failure, isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Gateway, Result, Entry as Write } from "@toolrail/gateway";
import { fingerprint } from "@toolrail/idempotency";
import { callFingerprint, type ToolUse, toolUses } from "./calls.ts";
import { stepsOf } from "./state.ts";
import type { Call, Run, Session } from "./types.ts";

const MAX_WRITES = 10_000;

/**
 * Returns a write's idempotency key. It is made of the run, turn and position, so a resumed run sends the same key. A
 * retry reuses the earlier call's key: that is, when the earlier write is unsettled or the model repeats its own key.
 */
export function keyFor({ run, steps }: Session, call: Call): string {
  const corrected = call.name === "run" && findUnfinishedScript(steps, modelKey(call));
  if (corrected && !corrected.result.ok) return String(corrected.result.error.write_id);
  const request = callFingerprint(call);
  const duplicates = stepsOf(steps, "result").filter((earlier) => callFingerprint(earlier) === request);
  const recorded = duplicates.findLast(({ result }) => (result.ok ? result : result.error).write_id);
  if (recorded && isUnsettled(recorded.result)) return recorded.key;
  const named = duplicates.findLast((earlier) => modelKey(call) && modelKey(earlier) === modelKey(call));
  return named ? named.key : `${run.run_id}:${call.turn}:${call.position}`;
}

/** The failed script that the model names by its own key or by the `write_id`, since a correction has other code. */
function findUnfinishedScript(steps: Session["steps"], named: unknown) {
  if (!named) return undefined;
  return stepsOf(steps, "result").findLast(
    (step) =>
      step.name === "run" &&
      !step.result.ok &&
      step.result.error.write_id &&
      (modelKey(step) === named || step.result.error.write_id === named),
  );
}

export const modelKey = ({ input }: Call) => isRecord(input) && input.idempotency_key;

function isUnsettled(result: Result): boolean {
  if (result.ok) return false;
  return !result.error.safe_to_retry || ["OUTCOME_UNKNOWN", "WRITE_IN_PROGRESS"].includes(result.error.code);
}

/** Lists a caller's writes, newest first. It throws if the ledger cannot be read. */
export async function listWrites(gateway: Gateway, caller: string, unsettled = false): Promise<Write[]> {
  const found = await gateway.operator.history({ caller, unsettled, limit: MAX_WRITES, whole: true });
  if (found.ok) return found.data ?? [];
  throw new ToolrailError(found.error.code, found.error.message, found.error.next_step);
}

/** Returns the calls that a write made or may have made: its own, or those of its batch. */
export function effectsOf(write: Write): ToolUse[] {
  return write.tool === "batch" ? partsOf(write) : [{ tool: write.tool, args: write.args }];
}

/** The writes within a batch, or within a tool made of steps, whose arguments the ledger does not list. */
function partsOf({ args, ops = [] }: Write): ToolUse[] {
  const planned = Array.isArray(args) ? (args as ToolUse[]) : [];
  return ops.flatMap(({ tool, state, write_id }, position) =>
    write_id && state !== "undone" && state !== "rejected" ? { tool, args: planned[position]?.args } : [],
  );
}

export const isFromRun = ({ run_id }: Run, { key }: Write) => key?.startsWith(`${run_id}:`) === true;

/** Lists the caller's writes whose outcome is unknown. */
export async function listUnknownWrites(gateway: Gateway, { caller }: Run): Promise<Write[]> {
  const unsettled = await listWrites(gateway, caller, true);
  return unsettled.filter(({ state, ops = [] }) => state === "unknown" || ops.some((op) => op.state === "unknown"));
}

/**
 * Refuses a call that could repeat a write of unknown outcome under a new key. Within a run, any use of the same tool
 * is refused, since a model that starts again with a new cart also has new arguments. Across runs, only the same call
 * is.
 */
export async function checkUnknownWrites(session: Session, call: Call, key: string): Promise<Failure | undefined> {
  const { gateway, run } = session;
  const wanted = toolUses(call);
  const isScript = call.name === "run";
  if ((wanted.length === 0 && !isScript) || call.name === "read") return undefined;
  const unknown = await listUnknownWrites(gateway, run);
  if (unknown.length === 0 || unknown.some((write) => write.key === key || write.write_id === key)) return undefined;
  const named = await Promise.all(wanted.map((use) => withCanonicalName(session, use)));
  const tools = await listCalledTools(session, named);
  // The ledger shows its arguments masked.
  const secrets = gateway.secrets();
  await secrets.load(named.map(({ tool }) => tool));
  const requests = new Set(secrets.mask(named).map(fingerprint));
  for (const write of unknown) {
    const repeated = [...effectsOf(write), ...partsOf(write)].find((earlier) =>
      // A script's calls are not known ahead, so it could use any tool.
      isFromRun(run, write) ? isScript || tools.has(earlier.tool) : requests.has(fingerprint(earlier)),
    );
    if (!repeated) continue;
    return failure(
      "OUTCOME_UNKNOWN",
      `Nothing was sent: write ${write.write_id} used ${repeated.tool}, and may or may not have happened`,
      `Do not send it again. Check with a read whether it happened, and ask a person to ${session.advice.resolve(write.write_id)}.`,
      { safe_to_retry: false },
    );
  }
  return undefined;
}

/** Replaces an alias with the tool's canonical name, which is the only one in the ledger. */
async function withCanonicalName({ gateway, context }: Session, use: ToolUse): Promise<ToolUse> {
  const described = await gateway.describe(use.tool, context);
  return { ...use, tool: (described.ok && described.data?.name) || use.tool };
}

/** Lists these tools and the tools that they call as steps, which a dry run shows. */
async function listCalledTools({ gateway, context }: Session, uses: ToolUse[]): Promise<Set<unknown>> {
  const tools = new Set<unknown>(uses.map(({ tool }) => tool));
  for (const { tool, args } of uses) {
    const shown = await gateway.call({ tool, args, dry_run: true }, context);
    for (const step of shown.ok && Array.isArray(shown.data) ? shown.data : []) tools.add(step?.tool);
  }
  return tools;
}
