const ACTIVE_MILLISECONDS = 10_000;

let latest: string | undefined;
let changedAt = Number.NEGATIVE_INFINITY;
let shared = false;

/** Records whose request is starting. It costs one comparison while the caller stays the same. */
export function noteCaller(caller: string): void {
  if (caller === latest) return;
  if (latest !== undefined) changedAt = performance.now();
  latest = caller;
}

/** Declares that callers share this process. From then on, gateways keep each to its share. The server calls this. */
export function shareProcess(): void {
  shared = true;
}

/** Whether `shareProcess` has been called. If not, heavy work holds up nobody else, and needs no thread. */
export const isShared = () => shared;

/** Whether more than one caller has sent a request lately. */
export const isContended = () => performance.now() - changedAt < ACTIVE_MILLISECONDS;
