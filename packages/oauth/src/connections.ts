import { setTimeout as sleep } from "node:timers/promises";
import type { Cipher } from "@toolrail/schema-core/secrets";
import { type Client, oauthErrorCode, type Tokens } from "./issuer.ts";
import type { ConnectionStore } from "./store.ts";

/** Longer than a refresh can take, with room for replicas' clocks to differ. */
const LEASE_SECONDS = 45;
const POLL_MILLISECONDS = 40;
const SAVE_ATTEMPTS = 6;

/** One account's credential for one namespace. Stored data depends on these fields. */
export type Connection = Omit<Tokens, "subject"> & {
  /** Stays the same when the tokens are refreshed. */
  account: string;
  /** The only origins that may be sent the credential. */
  origins: string[];
  /** The client that the tokens were issued to. A secret is here only if registration gave it. */
  client?: Client;
  /** Until then, some process is refreshing the tokens. */
  leased_until?: number;
};

/** Encrypted connections, whose tokens are refreshed by one process at a time. */
export function openConnections(store: ConnectionStore, cipher: Cipher) {
  const encrypt = (id: string, connection: Connection) => cipher.encrypt(connection, `connection:${id}`);
  const decrypt = (id: string, record: string) => cipher.decrypt<Connection>(record, `connection:${id}`);

  /** The old refresh token is spent by now, so a store that fails briefly must not cost the new one. */
  async function save(id: string, leased: string, next: string, attempt = 1): Promise<boolean> {
    try {
      return await store.swap(id, leased, next);
    } catch (thrown) {
      if (attempt === SAVE_ATTEMPTS) throw thrown;
      await sleep(100 * 2 ** attempt);
      return save(id, leased, next, attempt + 1);
    }
  }

  return {
    async get(id: string): Promise<Connection | undefined> {
      const record = await store.get(id);
      return record === undefined ? undefined : decrypt(id, record);
    },
    put: (id: string, connection: Connection) => store.put(id, encrypt(id, connection)),

    /** Deletes a connection, even one that cannot be decrypted, and returns whether there was one. */
    async remove(id: string): Promise<boolean> {
      for (let record = await store.get(id); record !== undefined; record = await store.get(id))
        if (await store.swap(id, record, undefined)) return true;
      return false;
    },

    /**
     * Returns a connection whose token is neither due nor `rejected`, or undefined if a person must sign in. A server
     * that rotates refresh tokens revokes the grant when one is sent twice. So the lease is taken on the very version that
     * was read, and the new tokens are saved before anything uses them.
     */
    async fresh(
      id: string,
      rejected: string | undefined,
      refresh: (connection: Connection, token: string) => Promise<Tokens>,
    ): Promise<Connection | undefined> {
      let stale: string | undefined;
      for (;;) {
        const record = await store.get(id);
        if (record === undefined) return undefined;
        const { leased_until = 0, ...connection } = decrypt(id, record);
        const { value, refresh_token, refresh_at = Number.POSITIVE_INFINITY } = connection;
        // A token that arrived during this wait is as new as any can be.
        const isUsable = refresh_at > Date.now() || !refresh_token || (stale !== undefined && value !== stale);
        if (isUsable && value !== rejected) return connection;
        if (!refresh_token) return undefined;
        stale = value;
        if (leased_until > Date.now()) {
          await sleep(POLL_MILLISECONDS * (1 + Math.random()));
          continue;
        }
        const leased = encrypt(id, { ...connection, leased_until: Date.now() + LEASE_SECONDS * 1000 });
        if (!(await store.swap(id, record, leased))) continue;

        let tokens: Tokens;
        try {
          tokens = await refresh(connection, refresh_token);
        } catch (thrown) {
          const isRevoked = oauthErrorCode(thrown) === "invalid_grant";
          await store.swap(id, leased, isRevoked ? undefined : encrypt(id, connection));
          if (isRevoked) continue;
          throw thrown;
        }
        const { subject: _, ...issued } = tokens;
        const next = { ...connection, ...issued, refresh_token: issued.refresh_token ?? refresh_token };
        // The save fails if somebody signed in or out meanwhile, and what they did stands.
        if (await save(id, leased, encrypt(id, next))) return next;
      }
    },
  };
}
