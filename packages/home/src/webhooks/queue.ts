import { type Failure, toFailure } from "@toolrail/error-shape";
import type { Loops, RunHandle } from "@toolrail/loop-runtime";
import { configuredLoop } from "../loops/configured-loop.ts";
import type { Webhook } from "./format.ts";
import type { Delivery, DeliveryStore } from "./store.ts";

/** What became of a delivery whose turn came. */
export type Turn = { delivery: Delivery } & ({ ok: true; run: RunHandle } | Failure);

type Means = { store: DeliveryStore; loops: Loops; root: string; signal: AbortSignal };

/** Starts a run for a webhook's oldest delivery. Nothing if none waits, or if the loop is busy. */
export async function startNext(name: string, webhook: Webhook, means: Means): Promise<Turn | undefined> {
  const { store, loops, root, signal } = means;
  const delivery = signal.aborted ? undefined : await store.take(name);
  if (!delivery) return undefined;
  let run: RunHandle;
  try {
    const { loop, directory } = await configuredLoop(webhook, root);
    const trigger = { kind: "webhook", payload: delivery.payload };
    run = await loops.start(loop, { directory, trigger, signal });
  } catch (thrown) {
    const refusal = toFailure(thrown);
    if (refusal.error.code === "LOOP_BUSY") return void (await store.putBack(delivery));
    // So that it can be delivered again once the fault is mended.
    await store.forget(delivery);
    return { ...refusal, delivery };
  }
  // The run must be watched whatever becomes of this. The delivery stays taken, so it cannot start another.
  await store.markStarted(delivery, run.run_id).catch(() => undefined);
  return { ok: true, run, delivery };
}
