import { type Failure, failure, isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Gateway, Result, Entry as Write } from "@toolrail/gateway";
import { fingerprint } from "@toolrail/idempotency";
import { callFingerprint, type ToolUse, toolUses } from "./calls.ts";
import { stepsOf } from "./state.ts";
import type { Call, Run, Session } from "./types.ts";

const MAX_WRITES = 10_000;

/**
 * A write's key is its run, turn and position, so a resume sends the same one. A retry keeps the key of what it
 * retries: a write that was left unsettled, or one for which the model gives the same key of its own again.
 */
export function keyFor({ run, steps }: Session, call: Call): string {
  const request = callFingerprint(call);
  const duplicates = stepsOf(steps, "result").filter((earlier) => callFingerprint(earlier) === request);
  const recorded = duplicates.findLast(({ result }) => (result.ok ? result : result.error).write_id);
  if (recorded && isUnsettled(recorded.result)) return recorded.key;
  const named = duplicates.findLast((earlier) => modelKey(call) && modelKey(earlier) === modelKey(call));
  return named ? named.key : `${run.run_id}:${call.turn}:${call.position}`;
}

export const modelKey = ({ input }: Call) => isRecord(input) && input.idempotency_key;

function isUnsettled(result: Result): boolean {
  if (result.ok) return false;
  return !result.error.safe_to_retry || ["OUTCOME_UNKNOWN", "WRITE_IN_PROGRESS"].includes(result.error.code);
}

/** A caller's writes, newest first. It throws if the ledger cannot be read. */
export async function listWrites(gateway: Gateway, caller: string, unsettled = false): Promise<Write[]> {
  const found = await gateway.operator.history({ caller, unsettled, limit: MAX_WRITES, whole: true });
  if (found.ok) return found.data ?? [];
  throw new ToolrailError(found.error.code, found.error.message, found.error.next_step);
}

/** What a write did or may have done, as it was asked for: its call, or those of its batch. */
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

/** The caller's writes that may or may not have happened. */
export async function listUnknownWrites(gateway: Gateway, { caller }: Run): Promise<Write[]> {
  const unsettled = await listWrites(gateway, caller, true);
  return unsettled.filter(({ state, ops = [] }) => state === "unknown" || ops.some((op) => op.state === "unknown"));
}

/**
 * Holds back what may repeat a write of unknown outcome under a new key. Within a run that is any use of the same
 * tool, since a model that starts again with a new cart has new arguments too. Across runs it is the same call.
 */
export async function checkUnknownWrites(session: Session, call: Call, key: string): Promise<Failure | undefined> {
  const { gateway, run } = session;
  const wanted = toolUses(call);
  if (wanted.length === 0 || call.name === "read") return undefined;
  const unknown = await listUnknownWrites(gateway, run);
  if (unknown.length === 0 || unknown.some((write) => write.key === key)) return undefined;
  const named = await Promise.all(wanted.map((use) => withCanonicalName(session, use)));
  const tools = await listCalledTools(session, named);
  // The ledger shows its arguments masked.
  const secrets = gateway.secrets();
  await secrets.load(named.map(({ tool }) => tool));
  const requests = new Set(secrets.mask(named).map(fingerprint));
  for (const write of unknown) {
    const repeated = [...effectsOf(write), ...partsOf(write)].find((earlier) =>
      isFromRun(run, write) ? tools.has(earlier.tool) : requests.has(fingerprint(earlier)),
    );
    if (!repeated) continue;
    return failure(
      "OUTCOME_UNKNOWN",
      `Nothing was sent: write ${write.write_id} used ${repeated.tool}, and may or may not have happened`,
      `Do not send it again. Check with a read whether it happened, and ask a person to run toolrail resolve ${write.write_id}.`,
      { safe_to_retry: false },
    );
  }
  return undefined;
}

/** A tool may answer to other names, and the ledger has only its own. */
async function withCanonicalName({ gateway, context }: Session, use: ToolUse): Promise<ToolUse> {
  const described = await gateway.describe(use.tool, context);
  return { ...use, tool: (described.ok && described.data?.name) || use.tool };
}

/** These tools, and those that any of them calls as a step, which a dry run lists. */
async function listCalledTools({ gateway, context }: Session, uses: ToolUse[]): Promise<Set<unknown>> {
  const tools = new Set<unknown>(uses.map(({ tool }) => tool));
  for (const { tool, args } of uses) {
    const shown = await gateway.call({ tool, args, dry_run: true }, context);
    for (const step of shown.ok && Array.isArray(shown.data) ? shown.data : []) tools.add(step?.tool);
  }
  return tools;
}
