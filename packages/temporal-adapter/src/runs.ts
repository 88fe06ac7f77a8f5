// Reading runs from Temporal.
import { type Client, defaultPayloadConverter, WorkflowNotFoundError } from "@temporalio/client";
import type { LoopEvent, Pulse } from "@toolrail/loop-runtime/decide";
import { requireReadable, unknownRun } from "@toolrail/loop-runtime/engine";
import { promptly } from "./connection.ts";
import { type Carried, type Digest, page, RUN_WORKFLOW, standing } from "./protocol.ts";

export type Seen = Digest & { activity?: string };

export function unlessGone(error: unknown): undefined {
  if (!(error instanceof WorkflowNotFoundError)) throw error;
}

export async function findRun(client: Client, id: string): Promise<Seen | undefined> {
  const found = await promptly(client, () => client.workflow.getHandle(id).describe().catch(unlessGone));
  if (found?.type !== RUN_WORKFLOW || !["RUNNING", "CONTINUED_AS_NEW"].includes(found.status.name)) return undefined;
  const beat = found.raw.pendingActivities?.[0]?.heartbeatDetails?.payloads?.[0];
  const activity = beat && defaultPayloadConverter.fromPayload<Pulse>(beat).activity;
  return { ...(found.memo?.digest as Digest), activity };
}

export async function knownRun(client: Client, id: string): Promise<Seen> {
  const seen = await findRun(client, id);
  if (!seen) throw unknownRun(id);
  requireReadable(seen.run);
  return seen;
}

/** Newest first. Temporal's index lags a moment behind the runs themselves. */
export async function indexedRuns(client: Client): Promise<Digest[]> {
  const digests: Digest[] = [];
  const query = `WorkflowType = '${RUN_WORKFLOW}' AND ExecutionStatus = 'Running'`;
  for await (const { memo } of client.workflow.list({ query })) digests.push(memo?.digest as Digest);
  const unique = new Map(digests.map((digest) => [digest.run.id, digest]));
  return [...unique.values()].sort((one, other) => other.started_at - one.started_at);
}

export async function standingOf(client: Client, id: string): Promise<Carried> {
  await knownRun(client, id);
  return promptly(client, () => client.workflow.getHandle(id).query(standing));
}

/** Events `from` up to `to`, across executions. Those that Temporal no longer retains are left out. */
export async function eventsOf(client: Client, id: string, from: number, to: number, execution?: string) {
  const handle = client.workflow.getHandle(id, execution);
  const events: LoopEvent[] = [];
  for (let next = from; next < to; ) {
    const at = next;
    const found = await promptly(client, () => handle.query(page, at).catch(unlessGone));
    if (!found) break;
    const start = Math.min(Math.max(at, found.offset), to);
    if (start > at) events.push(...(await eventsOf(client, id, at, start, found.earlier)));
    else if (found.events.length === 0) break;
    events.push(...found.events.slice(0, to - start));
    next = start + found.events.length;
  }
  return events;
}
