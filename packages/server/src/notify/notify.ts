// Tells a person that something waits. It looks in the stores, so it also sees what other processes have left there.
import { setTimeout as sleep } from "node:timers/promises";
import { toFailure } from "@toolrail/error-shape";
import { rateLimited } from "../log.ts";
import type { Services } from "../services.ts";
import { deliver } from "./deliver.ts";
import { findApprovals, findGates, type Subject, toNotification } from "./subjects.ts";

const POLL_MILLISECONDS = 2000;
/** If a notification fails, or its server dies, any replica tries again after this. */
const RETRY_SECONDS = 60;
const REMINDER_SECONDS = 24 * 60 * 60;

/** Runs `server.notify`, if there is one, until the server stops. What starts to wait together is sent together. */
export function startNotifying(services: Services): void {
  const { home, settings, stopping, track } = services;
  const { notify } = settings;
  if (!notify) return;
  const log = rateLimited(services.log);
  const logFailure = (thrown: unknown) =>
    log("error", "notify", { ok: false, message: toFailure(thrown).error.message });
  /** When to ask the store again whether each subject is due. */
  let checkAt = new Map<string, number>();

  const notifyOnce = async () => {
    const { approvals } = home.database.stores;
    // If one store is down, the other's subjects are still sent.
    const found = await Promise.all([findApprovals, findGates].map((find) => find(services).catch(logFailure)));
    const waiting = found.flatMap((subjects) => subjects ?? []);
    checkAt = new Map(waiting.map(({ key }) => [key, checkAt.get(key) ?? 0]));
    const claimed: Subject[] = [];
    for (const subject of waiting.filter(({ key }) => (checkAt.get(key) ?? 0) <= Date.now())) {
      if (await approvals.claimNotice(subject.key, RETRY_SECONDS)) claimed.push(subject);
      checkAt.set(subject.key, Date.now() + RETRY_SECONDS * 1000);
    }
    if (claimed.length === 0) return;
    await deliver(home, notify, toNotification(services.url, claimed));
    for (const { key } of claimed) await approvals.claimNotice(key, REMINDER_SECONDS, true);
    services.log("info", "notify", { ok: true, ids: claimed.map(({ item }) => item.id) });
  };

  void (async () => {
    while (!stopping.aborted) {
      await track(notifyOnce().catch(logFailure));
      await sleep(POLL_MILLISECONDS, undefined, { signal: stopping, ref: false }).catch(() => undefined);
    }
  })();
}
