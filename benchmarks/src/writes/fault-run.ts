// Agents make keyed writes through the built CLI, while its process is killed and its connections are cut.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createLedger } from "@toolrail/idempotency";
import { sqliteLedgerStore } from "@toolrail/idempotency/sqlite";
import { type Moment, startItemService } from "./item-service.ts";
import { killableGateway, type Written } from "./killable-gateway.ts";

const MAX_TRIES = 100;
const MAX_DELAY_MS = 15;
const MOMENTS = ["after_a_delay", "before_storing", "after_storing", "read_back"] as const;

/** `kills` and `cuts` are the shares of tries, retries included, that are given each fault. */
export type FaultRun = {
  home: string;
  seed: number;
  writes: number;
  agents?: number;
  kills: number;
  cuts: number;
  signal?: AbortSignal;
};

type Fault = { kind: "kill" | "cut"; moment: Moment | "after_a_delay"; delay: number };

/** Chooses the fault to inject into an attempt. It depends on the seed, and not on how the agents interleave. */
function chooseFault({ seed, kills, cuts }: FaultRun, name: string, attempt: number): Fault | undefined {
  const bytes = createHash("sha256").update(`${seed} ${name} ${attempt}`).digest();
  const [chance = 1, place = 0, delay = 0] = [0, 4, 8].map((offset) => bytes.readUInt32BE(offset) / 2 ** 32);
  if (chance >= kills + cuts) return undefined;
  const kind = chance < kills ? "kill" : "cut";
  const moments = kind === "kill" ? MOMENTS : MOMENTS.slice(1);
  return { kind, moment: moments[Math.floor(place * moments.length)] ?? "read_back", delay: delay * MAX_DELAY_MS };
}

/** Makes the writes, then compares what the service holds, what the ledger holds and what the agents were told. */
export async function faultRun(run: FaultRun) {
  const gateway = killableGateway(run.home);
  const store = sqliteLedgerStore(`${run.home}/data/ledger.db`);
  const ledger = createLedger({ store });
  const armed = new Map<string, Fault | undefined>();
  const counts = { tries: 0, cuts: 0, resolved_by_a_person: 0 };
  const service = await startItemService(run.home, (name, moment) => {
    const fault = armed.get(name);
    if (fault?.moment !== moment) return false;
    armed.delete(name);
    if (fault.kind === "kill") gateway.kill();
    else counts.cuts++;
    return true;
  });
  const idsOf = (name: string) => [...(service.idsByName.get(name) ?? [])];

  /** Retries until the write is acknowledged. It takes a new key only once a person has seen that the old one failed. */
  async function write(tool: string, name: string): Promise<Written> {
    let idempotency_key = name;
    for (let attempt = 0; attempt < MAX_TRIES; attempt++) {
      const fault = chooseFault(run, name, attempt);
      armed.set(name, fault);
      if (fault?.moment === "after_a_delay") setTimeout(gateway.kill, fault.delay);
      counts.tries++;
      const result = await gateway.call({ tool, args: { name }, idempotency_key });
      if (result?.ok) return result;
      if (result?.error.code !== "OUTCOME_UNKNOWN" || result.error.safe_to_retry) {
        await sleep(5 * attempt);
        continue;
      }
      // A model may retry even when it is told not to, with or without its key.
      for (const key of [idempotency_key, undefined])
        await gateway.call({ tool, args: { name }, idempotency_key: key });
      const isStored = idsOf(name).length > 0;
      await ledger.resolve(String(result.error.write_id), isStored ? "succeeded" : "rejected");
      counts.resolved_by_a_person++;
      if (!isStored) idempotency_key = `${name} ${attempt}`;
    }
    throw new Error(`${name} was not acknowledged in ${MAX_TRIES} tries`);
  }

  try {
    const names: string[] = [];
    const told = new Map<string, Written>();
    const agent = async () => {
      while (names.length < run.writes && !run.signal?.aborted) {
        const [tool, name] = [names.length % 4 ? "plain_add" : "keyed_add", `item ${names.length}`];
        names.push(name);
        told.set(name, await write(tool, name));
      }
    };
    await Promise.all(Array.from({ length: run.agents ?? 4 }, agent));

    const recorded = new Map(
      (await ledger.history({ limit: run.writes * MAX_TRIES })).map((each) => [each.write_id, each]),
    );
    const isTrue = (name: string, id = told.get(name)?.data?.id) => idsOf(name).some((each) => each === (id ?? each));
    const faults = {
      duplicated: names.filter((name) => idsOf(name).length > 1),
      missing_from_the_service: names.filter((name) => !isTrue(name)),
      missing_from_the_ledger: names.filter(
        (name) => recorded.get(told.get(name)?.write_id ?? "")?.state !== "succeeded",
      ),
      unsettled: await ledger.history({ unsettled: true }),
    };
    return { acknowledged: told.size, kills: gateway.kills(), ...counts, faults };
  } finally {
    await gateway.close();
    service.close();
    store.close();
  }
}
