// Reading runs from Temporal.
import { type Client, defaultPayloadConverter, WorkflowNotFoundError } from "@temporalio/client";
import type { Output } from "@toolrail/loop-runtime";
import type { LoopEvent } from "@toolrail/loop-runtime/decide";
import { requireReadable, unknownRun } from "@toolrail/loop-runtime/engine";
import { withTimeout } from "./connection.ts";
import { type Digest, type Pulse, page, RUN_WORKFLOW, standing, type WorkflowState } from "./protocol.ts";

/** More than any step prints. */
const STEP_OFFSET = 2 ** 25;

export type RunStatus = Digest & Partial<Pulse>;

export function ignoreNotFound(error: unknown): undefined {
  if (!(error instanceof WorkflowNotFoundError)) throw error;
}

export async function findRun(client: Client, id: string): Promise<RunStatus | undefined> {
  const found = await withTimeout(client, () => client.workflow.getHandle(id).describe().catch(ignoreNotFound));
  if (found?.type !== RUN_WORKFLOW || !["RUNNING", "CONTINUED_AS_NEW"].includes(found.status.name)) return undefined;
  const beat = found.raw.pendingActivities?.[0]?.heartbeatDetails?.payloads?.[0];
  return { ...(found.memo?.digest as Digest), ...(beat && defaultPayloadConverter.fromPayload<Pulse>(beat)) };
}

/** The current step's output since `offset`, as far as its latest heartbeat has it. */
export function outputOf({ attempts = 0, output }: RunStatus, offset = 0): Output {
  if (!output?.end) return { text: "", offset };
  const end = attempts * STEP_OFFSET + output.end;
  return end > offset ? { text: output.tail.slice(offset - end), offset: end } : { text: "", offset };
}

export async function requireRun(client: Client, id: string): Promise<RunStatus> {
  const seen = await findRun(client, id);
  if (!seen) throw unknownRun(id);
  requireReadable(seen.run);
  return seen;
}

/** Lists runs, newest first. Temporal's index can lag a moment behind the runs themselves. */
export async function listRuns(client: Client): Promise<Digest[]> {
  const digests: Digest[] = [];
  const query = `WorkflowType = '${RUN_WORKFLOW}' AND ExecutionStatus = 'Running'`;
  for await (const { memo } of client.workflow.list({ query })) digests.push(memo?.digest as Digest);
  const unique = new Map(digests.map((digest) => [digest.run.id, digest]));
  return [...unique.values()].sort((one, other) => other.started_at - one.started_at);
}

export async function queryRun(client: Client, id: string): Promise<WorkflowState> {
  await requireRun(client, id);
  return withTimeout(client, () => client.workflow.getHandle(id).query(standing));
}

/** Events `from` up to `to`, across executions. Those that Temporal no longer retains are left out. */
export async function queryEvents(client: Client, id: string, from: number, to: number, execution?: string) {
  const handle = client.workflow.getHandle(id, execution);
  const events: LoopEvent[] = [];
  for (let next = from; next < to; ) {
    const at = next;
    const found = await withTimeout(client, () => handle.query(page, at).catch(ignoreNotFound));
    if (!found) break;
    const start = Math.min(Math.max(at, found.offset), to);
    if (start > at) events.push(...(await queryEvents(client, id, at, start, found.earlier)));
    else if (found.events.length === 0) break;
    events.push(...found.events.slice(0, to - start));
    next = start + found.events.length;
  }
  return events;
}
