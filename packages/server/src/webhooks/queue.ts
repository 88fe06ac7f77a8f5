import { type Failure, toFailure } from "@toolrail/error-shape";
import type { Config } from "@toolrail/home";
import type { Loops, RunHandle } from "@toolrail/loop-runtime";
import type { Delivery, DeliveryStore } from "@toolrail/loop-runtime/deliveries";
import { readConfiguredLoop } from "../configured-loop.ts";

/** One entry under `webhooks` in config.yaml. */
export type Webhook = Config["webhooks"][string];

/** The result of trying to start a run for a delivery. */
export type StartResult = { delivery: Delivery } & ({ ok: true; run: RunHandle } | Failure);

type QueueOptions = { store: DeliveryStore; loops: Loops; root: string; signal: AbortSignal };

/**
 * Starts a run for a webhook's oldest delivery, and keeps the lease. Gives undefined if none waits or the loop is busy.
 */
export async function startNext(
  name: string,
  webhook: Webhook,
  options: QueueOptions,
): Promise<StartResult | undefined> {
  const { store, loops, root, signal } = options;
  const delivery = signal.aborted ? undefined : await store.take(name);
  if (!delivery) return undefined;
  try {
    const { loop, directory } = await readConfiguredLoop(webhook, root);
    const trigger = { kind: "webhook", payload: delivery.payload };
    return { ok: true, run: await loops.start(loop, { directory, trigger, signal }), delivery };
  } catch (thrown) {
    const refusal = toFailure(thrown);
    const { code } = refusal.error;
    if (code === "LOOP_BUSY") return void (await store.putBack(delivery));
    // After a full disk, it is retried when its lease expires. After any other error, the sender may deliver it again.
    if (code !== "STORAGE_UNAVAILABLE") await store.forget(delivery);
    return { ...refusal, delivery };
  }
}
