import { type Failure, failure, isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Gateway, Result, Entry as Write } from "@toolrail/gateway";
import { fingerprint } from "@toolrail/idempotency";
import { requestOf, type Use, usesOf } from "./calls.ts";
import { stepsOf } from "./state.ts";
import type { Call, Run, Sitting } from "./types.ts";

const MAX_WRITES = 10_000;

/**
 * A write's key is its run, turn and position, so a resume sends the same one. A retry keeps the key of what it
 * retries: a write that was left unsettled, or one for which the model gives the same key of its own again.
 */
export function keyFor({ run, steps }: Sitting, call: Call): string {
  const request = requestOf(call);
  const twins = stepsOf(steps, "result").filter((earlier) => requestOf(earlier) === request);
  const recorded = twins.findLast(({ result }) => (result.ok ? result : result.error).write_id);
  if (recorded && isUnsettled(recorded.result)) return recorded.key;
  const named = twins.findLast((earlier) => ownKey(call) && ownKey(earlier) === ownKey(call));
  return named ? named.key : `${run.run_id}:${call.turn}:${call.position}`;
}

export const ownKey = ({ input }: Call) => isRecord(input) && input.idempotency_key;

function isUnsettled(result: Result): boolean {
  if (result.ok) return false;
  return !result.error.safe_to_retry || ["OUTCOME_UNKNOWN", "WRITE_IN_PROGRESS"].includes(result.error.code);
}

/** A caller's writes, newest first. It throws if the ledger cannot be read. */
export async function writesOf(gateway: Gateway, caller: string, unsettled = false): Promise<Write[]> {
  const found = await gateway.operator.history({ caller, unsettled, limit: MAX_WRITES, whole: true });
  if (found.ok) return found.data ?? [];
  throw new ToolrailError(found.error.code, found.error.message, found.error.next_step);
}

/** What a write did or may have done, as it was asked for: its call, or those of its batch. */
export function effectsOf(write: Write): Use[] {
  return write.tool === "batch" ? partsOf(write) : [{ tool: write.tool, args: write.args }];
}

/** The writes within a batch, or within a tool made of steps, whose arguments the ledger does not list. */
function partsOf({ args, ops = [] }: Write): Use[] {
  const planned = Array.isArray(args) ? (args as Use[]) : [];
  return ops.flatMap(({ tool, state, write_id }, position) =>
    write_id && state !== "undone" && state !== "rejected" ? { tool, args: planned[position]?.args } : [],
  );
}

export const isOwn = ({ run_id }: Run, { key }: Write) => key?.startsWith(`${run_id}:`) === true;

/** The caller's writes that may or may not have happened. */
export async function unknownWrites(gateway: Gateway, { caller }: Run): Promise<Write[]> {
  const unsettled = await writesOf(gateway, caller, true);
  return unsettled.filter(({ state, ops = [] }) => state === "unknown" || ops.some((op) => op.state === "unknown"));
}

/**
 * Holds back what may repeat a write of unknown outcome under a new key. Within a run that is any use of the same
 * tool, since a model that starts again with a new cart has new arguments too. Across runs it is the same call.
 */
export async function heldBack(sitting: Sitting, call: Call, key: string): Promise<Failure | undefined> {
  const { gateway, run } = sitting;
  const wanted = usesOf(call);
  if (wanted.length === 0 || call.name === "read") return undefined;
  const unknown = await unknownWrites(gateway, run);
  if (unknown.length === 0 || unknown.some((write) => write.key === key)) return undefined;
  const named = await Promise.all(wanted.map((use) => byOwnName(sitting, use)));
  const tools = await toolsBehind(sitting, named);
  // The ledger shows its arguments masked.
  const secrets = gateway.secrets();
  await secrets.load(named.map(({ tool }) => tool));
  const requests = new Set(secrets.mask(named).map(fingerprint));
  for (const write of unknown) {
    const repeated = [...effectsOf(write), ...partsOf(write)].find((earlier) =>
      isOwn(run, write) ? tools.has(earlier.tool) : requests.has(fingerprint(earlier)),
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
async function byOwnName({ gateway, context }: Sitting, use: Use): Promise<Use> {
  const described = await gateway.describe(use.tool, context);
  return { ...use, tool: (described.ok && described.data?.name) || use.tool };
}

/** These tools, and those that any of them calls as a step, which a dry run lists. */
async function toolsBehind({ gateway, context }: Sitting, uses: Use[]): Promise<Set<unknown>> {
  const tools = new Set<unknown>(uses.map(({ tool }) => tool));
  for (const { tool, args } of uses) {
    const shown = await gateway.call({ tool, args, dry_run: true }, context);
    for (const step of shown.ok && Array.isArray(shown.data) ? shown.data : []) tools.add(step?.tool);
  }
  return tools;
}
