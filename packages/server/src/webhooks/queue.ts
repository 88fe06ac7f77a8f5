import { type Failure, toFailure } from "@toolrail/error-shape";
import type { Config } from "@toolrail/home";
import type { Loops, RunHandle } from "@toolrail/loop-runtime";
import type { Delivery, DeliveryStore } from "@toolrail/loop-runtime/deliveries";
import { readConfiguredLoop } from "../configured-loop.ts";

/** One entry under `webhooks` in config.yaml. */
export type Webhook = Config["webhooks"][string];

/** What became of a delivery whose turn came. */
export type Turn = { delivery: Delivery } & ({ ok: true; run: RunHandle } | Failure);

type Means = { store: DeliveryStore; loops: Loops; root: string; signal: AbortSignal };

/** Starts a run for a webhook's oldest delivery, which stays leased. Nothing if none waits, or if the loop is busy. */
export async function startNext(name: string, webhook: Webhook, means: Means): Promise<Turn | undefined> {
  const { store, loops, root, signal } = means;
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
    // After a full disk it is tried when its lease lapses. After another fault it can be delivered again.
    if (code !== "STORAGE_UNAVAILABLE") await store.forget(delivery);
    return { ...refusal, delivery };
  }
}
