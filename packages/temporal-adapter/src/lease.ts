import { setTimeout as sleep } from "node:timers/promises";
import { Context } from "@temporalio/activity";
import { ActivityCancelledError, ActivityNotFoundError, type Client } from "@temporalio/client";
import type { StepOptions } from "@toolrail/loop-runtime";
import type { Pulse } from "./protocol.ts";

const HEARTBEAT_MILLISECONDS = 500;
const MAX_TAIL_LENGTH = 8000;

export type Lease = StepOptions & { pulse(): Pulse; isLost(): boolean; close(): void };

/**
 * Holds the lease on the current activity, which lasts `ms` from each heartbeat that Temporal confirms. The SDK does
 * not confirm its own heartbeats, so with those alone a disconnected worker would not know to stop.
 */
export async function holdLease(client: Client, ms: number, onRenewal: (until: number) => void): Promise<Lease> {
  const context = Context.current();
  const [cut, closed, began] = [new AbortController(), new AbortController(), Date.now()];
  let progress: Omit<Pulse, "ms"> = { usage: {} };
  let until = 0;
  const pulse = () => ({ ...progress, ms: Date.now() - began });
  const isLost = () => Date.now() >= until;

  async function beat(deadline: number): Promise<void> {
    const sent = Date.now();
    // Without this, the SDK would time the activity out by itself.
    context.heartbeat(pulse());
    try {
      await client.withDeadline(deadline, () => client.activity.heartbeat(context.info.taskToken, pulse()));
    } catch (error) {
      if (error instanceof ActivityNotFoundError) until = 0;
      if (!(error instanceof ActivityCancelledError)) return;
      cut.abort();
    }
    if (Date.now() >= deadline) return;
    until = sent + ms;
    onRenewal(until);
  }

  async function keepBeating(): Promise<void> {
    while (!isLost()) {
      await sleep(HEARTBEAT_MILLISECONDS, undefined, { signal: closed.signal });
      await beat(until);
    }
  }

  await beat(began + ms);
  keepBeating()
    .catch(() => {})
    .finally(() => cut.abort());
  return {
    signal: AbortSignal.any([cut.signal, context.cancellationSignal]),
    onProgress({ usage = progress.usage, activity = progress.activity, output }) {
      const { tail = "", end = 0 } = progress.output ?? {};
      const line = output === undefined ? "" : `${output}\n`;
      progress = { usage, activity, output: { tail: (tail + line).slice(-MAX_TAIL_LENGTH), end: end + line.length } };
    },
    pulse,
    isLost,
    close: () => closed.abort(),
  };
}
