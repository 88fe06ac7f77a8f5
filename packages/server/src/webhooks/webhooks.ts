import { createHash } from "node:crypto";
import { once } from "node:events";
import { type Failure, failure, isRecord, toFailure } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import type { Config, Home } from "@toolrail/home";
import type { LoopEngine, RunHandle } from "@toolrail/loop-runtime";
import type { Delivery, DeliveryStore } from "@toolrail/loop-runtime/deliveries";
import { readConfiguredLoop } from "../configured-loop.ts";

/** One entry under `webhooks` in config.yaml. */
type Webhook = Config["webhooks"][string];

/** The result of trying to start a run for a delivery. */
type StartResult = { delivery: Delivery } & ({ ok: true; run: RunHandle } | Failure);

type QueueOptions = { store: DeliveryStore; loops: LoopEngine; root: string; signal: AbortSignal };

const MAX_WAITING = 100;
/** How often to retry waiting deliveries, whose loop another process may have been running. */
const RETRY_MS = 5000;

/** A delivery whose signature has been checked. */
export type Received = { id?: string; event?: string; body: Uint8Array; payload: unknown };

/** What was done with a delivery. */
export type Receipt = { status: "started" | "queued" | "repeated" | "ignored"; run_id?: string };

/** Starts the loops under `webhooks` in config.yaml: one run for each delivery, one at a time, in order. */
export type Webhooks = {
  /** Gives undefined if there is no such webhook. `secret` is missing if its variable is not set. */
  find(name: string): Promise<{ secret_env: string; secret?: string } | undefined>;
  receive(name: string, received: Received): Promise<Result<Receipt>>;
  /** Resolves once `signal` has stopped the current runs. Waiting deliveries are started after the next restart. */
  closed: Promise<void>;
};

/** `onEvent` is called when a run starts, ends or cannot start. */
export type WebhookOptions = {
  signal: AbortSignal;
  onEvent(event: { webhook: string; ok: boolean; status: string; [field: string]: unknown }): void;
};

/** Starts taking deliveries. Abort the signal and wait for `closed` before you close the home. */
export async function openWebhooks(home: Home, { signal, onEvent }: WebhookOptions): Promise<Webhooks> {
  const { config, loopEngine: loops, paths } = home;
  const store = await home.database.openDeliveries();
  const runs = new Set<Promise<unknown>>();
  /** The ids of the runs that have started but are not yet recorded in the store, by delivery. */
  const unmarked = new Map<Delivery, string>();
  let queue: Promise<unknown> = Promise.resolve();

  async function findWebhook(name: string): Promise<Webhook | undefined> {
    const { webhooks } = await config();
    return Object.hasOwn(webhooks, name) ? webhooks[name] : undefined;
  }

  /** Runs queue operations one at a time, so that no delivery overtakes one that is about to be put back. */
  function serialize<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = queue.then(work);
    queue = result.catch(() => undefined);
    return result;
  }

  async function markStarted(): Promise<void> {
    for (const [delivery, runId] of unmarked) {
      await store.markStarted(delivery, runId);
      unmarked.delete(delivery);
    }
  }

  async function advance(name: string, webhook: Webhook): Promise<StartResult | undefined> {
    // Record started runs first, or a lease that has expired meanwhile would start a second run.
    await markStarted();
    if (signal.aborted || (await store.countWaiting(name)) === 0) return undefined;
    const attempt = await startNext(name, webhook, { store, loops: await loops(), root: paths.root, signal });
    if (attempt) watch(attempt);
    if (attempt?.ok) unmarked.set(attempt.delivery, attempt.run.run_id);
    await markStarted().catch(() => undefined);
    return attempt;
  }

  function watch(attempt: StartResult): void {
    const about = { webhook: attempt.delivery.webhook, delivery: attempt.delivery.id };
    if (!attempt.ok) {
      onEvent({ ...about, ok: false, status: "failed", error: attempt.error });
      return;
    }
    const { run_id, result } = attempt.run;
    onEvent({ ...about, ok: true, status: "started", run_id });
    const ended = result
      .then(
        ({ ok, data }) => onEvent({ ...about, ok, status: "ended", run_id, outcome: data.outcome }),
        (thrown) => {
          const { error } = toFailure(thrown);
          // A run on Temporal goes on after a shutdown.
          if (error.code !== "UNAVAILABLE") onEvent({ ...about, ok: false, status: "failed", run_id, error });
        },
      )
      .finally(() => {
        runs.delete(ended);
        advanceAll();
      });
    runs.add(ended);
  }

  /** If the settings or the store cannot be read, the deliveries wait, and the next to arrive reports why. */
  function advanceAll(): void {
    serialize(async () => {
      for (const [name, webhook] of Object.entries((await config()).webhooks)) await advance(name, webhook);
    }).catch(() => undefined);
  }

  async function accept(delivery: Delivery, webhook: Webhook): Promise<Result<Receipt>> {
    const earlier = await store.find(delivery);
    if (!earlier && (await store.countWaiting(delivery.webhook)) >= MAX_WAITING) {
      return failure("RATE_LIMITED", `${MAX_WAITING} deliveries are waiting already`, "Deliver it again later.");
    }
    if (earlier || !(await store.add(delivery))) return { ok: true, data: { status: "repeated", ...earlier } };
    const attempt = await advance(delivery.webhook, webhook);
    if (attempt?.delivery.digest !== delivery.digest) return { ok: true, data: { status: "queued" } };
    return attempt.ok
      ? { ok: true, data: { status: "started", run_id: attempt.run.run_id } }
      : { ok: false, error: attempt.error };
  }

  async function close(): Promise<void> {
    clearInterval(retry);
    await queue;
    await Promise.all(runs);
    await markStarted().catch(() => undefined);
    store.close();
  }

  const retry = setInterval(advanceAll, RETRY_MS).unref();
  advanceAll();
  return {
    async find(name) {
      const webhook = await findWebhook(name);
      return webhook && { secret_env: webhook.secret_env, secret: home.variable(webhook.secret_env) };
    },
    async receive(name, { id, event, body, payload }) {
      const webhook = await findWebhook(name);
      if (!webhook || !isWanted(webhook, event, payload)) return { ok: true, data: { status: "ignored" } };
      // The id is not signed, so a repeat is known by its body too.
      const digest = createHash("sha256").update(body).digest("hex");
      const delivery = { webhook: name, digest, id, payload: { event, body: payload } };
      return serialize(() => accept(delivery, webhook)).catch(toFailure);
    },
    closed: (signal.aborted ? Promise.resolve() : once(signal, "abort")).then(close),
  };
}

/** GitHub sends `ping` when a webhook is set up. */
function isWanted({ events }: Webhook, event: string | undefined, payload: unknown): boolean {
  if (!events) return event !== "ping";
  return events.some((wanted) => wanted === event || (isRecord(payload) && wanted === `${event}.${payload.action}`));
}

/**
 * Starts a run for a webhook's oldest delivery, and keeps the lease. Gives undefined if none waits or the loop is busy.
 */
async function startNext(name: string, webhook: Webhook, options: QueueOptions): Promise<StartResult | undefined> {
  const { store, loops, root, signal } = options;
  const delivery = signal.aborted ? undefined : await store.take(name);
  if (!delivery) return undefined;
  try {
    const { loop, directory } = await readConfiguredLoop(webhook, root);
    const trigger = { kind: "webhook", payload: delivery.payload };
    return { ok: true, run: await loops.start(loop, { directory, trigger, shutdown: signal }), delivery };
  } catch (thrown) {
    const refusal = toFailure(thrown);
    const { code } = refusal.error;
    if (code === "LOOP_BUSY") return void (await store.putBack(delivery));
    // After an outage, it is retried when its lease expires. After any other error, the sender may deliver it again.
    if (!["STORAGE_UNAVAILABLE", "TEMPORAL_UNAVAILABLE", "NO_WORKER"].includes(code)) await store.forget(delivery);
    return { ...refusal, delivery };
  }
}
