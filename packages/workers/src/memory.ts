/** Fewer bytes than this in one wait are not progress. */
const MIN_PROGRESS_BYTES = 64 * 1024;

/** The bytes that one caller and all callers may hold, and how long a caller may stay at its limit without progress. */
export type MemoryLimits = { perCaller: number; total: number; waitSeconds: number };

/** Something that takes in bytes, such as the body of a reply. After `refuse`, it must release its lease. */
export type Holder = { pause(): void; resume(): void; refuse(): void };

/** The bytes that one holder has taken. `finish` says that it has all of them, and will release them soon. */
export type Lease = { add(bytes: number): void; finish(): void; release(): void };

/** Memory that callers share. */
export type MemoryShares = { lease(caller: string, holder: Holder): Lease };

type Entry = { holder: Holder; bytes: number; isPaused: boolean; isFinished: boolean };
type Account = { entries: Set<Entry>; bytes: number; progress: number; timer?: NodeJS.Timeout };

/**
 * Creates shares of memory. Past a limit, holders are paused until bytes are released, and refused if the rest stall.
 * Each caller's oldest holder always goes on, so that one of them can finish, and no caller can shut another out.
 *
 * @example
 * const lease = shares.lease("ada", { pause: () => body.pause(), resume: () => body.resume(), refuse: () => body.destroy() });
 * body.on("data", (chunk) => lease.add(chunk.length)).on("close", lease.release);
 */
export function createMemoryShares({ perCaller, total, waitSeconds }: MemoryLimits): MemoryShares {
  const accounts = new Map<string, Account>();
  let held = 0;

  const mayGrow = (account: Account, entry: Entry) =>
    (account.bytes < perCaller && held < total) || account.entries.values().next().value === entry;
  const paused = (account: Account) => [...account.entries].filter(({ isPaused }) => isPaused);

  function refuseIfStalled(account: Account): void {
    const isMoving = account.progress >= MIN_PROGRESS_BYTES || [...account.entries].some((each) => each.isFinished);
    account.progress = 0;
    if (isMoving) return void account.timer?.refresh();
    account.timer = undefined;
    const refused = paused(account);
    // They are unmarked first, so that one's release does not resume the others.
    for (const entry of refused) entry.isPaused = false;
    for (const { holder } of refused) holder.refuse();
  }

  function resumePaused(account: Account): void {
    for (const entry of paused(account)) {
      if (!entry.isPaused || !mayGrow(account, entry)) continue;
      entry.isPaused = false;
      entry.holder.resume();
    }
    if (paused(account).length > 0) return;
    clearTimeout(account.timer);
    account.timer = undefined;
  }

  return {
    lease(caller, holder) {
      const account = accounts.get(caller) ?? { entries: new Set(), bytes: 0, progress: 0 };
      const entry = { holder, bytes: 0, isPaused: false, isFinished: false };
      accounts.set(caller, account);
      account.entries.add(entry);
      return {
        add(bytes) {
          if (!account.entries.has(entry)) return;
          entry.bytes += bytes;
          account.bytes += bytes;
          account.progress += bytes;
          held += bytes;
          if (mayGrow(account, entry)) return;
          entry.isPaused = true;
          account.timer ??= setTimeout(refuseIfStalled, waitSeconds * 1000, account);
          holder.pause();
        },
        finish() {
          Object.assign(entry, { isFinished: true, isPaused: false });
        },
        release() {
          if (!account.entries.delete(entry)) return;
          account.bytes -= entry.bytes;
          held -= entry.bytes;
          account.timer?.refresh();
          for (const each of accounts.values()) resumePaused(each);
          if (accounts.get(caller)?.entries.size === 0) accounts.delete(caller);
        },
      };
    },
  };
}
