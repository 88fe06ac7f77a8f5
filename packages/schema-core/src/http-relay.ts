import type { HttpBinding } from "./http-binding.ts";
import type { ExecuteOptions, Outcome } from "./interfaces.ts";

/** A request that untrusted code has written out. Its sender decides whether its origin may have the credentials. */
export type WrittenRequest = Pick<HttpBinding, "method" | "auth" | "timeout_seconds" | "tls"> & {
  url: string;
  headers: Record<string, string>;
  body?: string;
  /** Variables by placeholder, a word of letters and digits that is replaced anywhere but in the URL's host. */
  placeholders: Record<string, string>;
  /** A write is never retried. */
  is_write: boolean;
};

/** The result of a written request. `raw` is the whole reply, of any status, with credentials masked. */
export type Relayed = {
  outcome: Outcome;
  raw?: { status: number; headers: Record<string, string>; body: Uint8Array };
};

/** Sends written requests, so that their author never holds a credential. No redirect leaves the origin. It never throws. */
export type HttpRelay = {
  relay(
    request: WrittenRequest,
    options?: Pick<ExecuteOptions, "signal" | "noRetry" | "credentials" | "caller">,
  ): Promise<Relayed>;
};
