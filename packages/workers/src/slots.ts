import { ToolrailError } from "@toolrail/error-shape";

/** How many jobs may run and wait. */
export type SlotLimits = {
  /** What the jobs are, in the plural, for the message of a refusal. */
  name: string;
  total: number;
  perCaller: number;
  /** How many of the slots are kept for callers that have none. */
  reserved?: number;
  /** The most jobs, and the most bytes of their input, that one caller may have waiting. */
  maxWaiting?: { jobs: number; bytes?: number };
};

/** What the slots need to know of a job. */
export type Job = {
  /** The size of its input. */
  bytes?: number;
  /** How many slots it takes, 1 by default. It starts when any is free, so even the heaviest job can. */
  weight?: number;
};

/** Slots that callers share. */
export type Slots = {
  /** Runs `work` when the caller gets a slot. Rejects with `RATE_LIMITED` if too much of its work is waiting already. */
  run<Result>(caller: string, work: () => Promise<Result>, job?: Job): Promise<Result>;
};

type Waiting = { start(): void; bytes: number; weight: number };
type Account = { running: number; waiting: Waiting[]; lastStart: number };

/**
 * Creates slots. A free one goes to the caller that has the fewest, and among those to the one served longest ago.
 *
 * @example
 * const slots = createSlots({ name: "exports", total: 4, perCaller: 2 });
 * await slots.run("ada", () => exportOrders());
 */
export function createSlots({ name, total, perCaller, reserved = 0, maxWaiting }: SlotLimits): Slots {
  const accounts = new Map<string, Account>();
  let running = 0;
  let starts = 0;

  const mayStart = (account: Account) =>
    account.running < perCaller && running < (account.running === 0 ? total : total - reserved);

  function startWaiting(): void {
    for (;;) {
      const [next] = [...accounts.values()]
        .filter((account) => account.waiting.length > 0 && mayStart(account))
        .sort((a, b) => a.running - b.running || a.lastStart - b.lastStart);
      if (!next) return;
      const { start, weight } = next.waiting.shift() as Waiting;
      running += weight;
      next.running += weight;
      next.lastStart = ++starts;
      start();
    }
  }

  function checkRoom({ waiting }: Account, bytes: number): void {
    if (!maxWaiting || waiting.length === 0) return;
    const { jobs, bytes: maxBytes = Number.POSITIVE_INFINITY } = maxWaiting;
    if (waiting.length < jobs && waiting.reduce((sum, job) => sum + job.bytes, bytes) <= maxBytes) return;
    const amount = waiting.length < jobs ? `${maxBytes / 2 ** 20} MB of` : jobs;
    throw new ToolrailError(
      "RATE_LIMITED",
      `This caller has ${amount} ${name} waiting, which is its whole share`,
      "Wait for those to end, then call again, with fewer at once.",
    );
  }

  return {
    async run(caller, work, { bytes = 0, weight = 1 } = {}) {
      const account = accounts.get(caller) ?? { running: 0, waiting: [], lastStart: 0 };
      checkRoom(account, bytes);
      accounts.set(caller, account);
      await new Promise<void>((start) => {
        account.waiting.push({ start, bytes, weight });
        startWaiting();
      });
      try {
        return await work();
      } finally {
        running -= weight;
        account.running -= weight;
        if (account.running === 0 && account.waiting.length === 0) accounts.delete(caller);
        startWaiting();
      }
    },
  };
}
