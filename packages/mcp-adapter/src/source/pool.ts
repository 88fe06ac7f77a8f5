import type { Credentials } from "@toolrail/schema-core";
import { type ServerSettings, secretsOf } from "./binding.ts";
import { type Connection, connect, type McpAccess } from "./connection.ts";

const IDLE_MILLISECONDS = 30 * 60 * 1000;

type Entry = {
  connection: Connection;
  latest: { credentials: Credentials };
  users: number;
  isRetired?: boolean;
  idle?: NodeJS.Timeout;
};

/** A connection that is in use. After `retire`, later calls get a new one, and this closes with its last user. */
export type Lease = { connection: Connection; retire(): void; release(): void };

/**
 * One connection for each server and `account`, or else set of credentials: made at the first call, and again if it has
 * ended. An account's connection sends its latest token, so that a session outlives a refresh.
 */
export function createPool(): {
  lease(settings: ServerSettings, access: McpAccess, account?: string): Lease;
  close(): Promise<void>;
} {
  const current = new Map<string, Entry>();
  const open = new Set<Entry>();

  async function drop(key: string, entry: Entry): Promise<void> {
    if (current.get(key) === entry) current.delete(key);
    await entry.connection.close();
    open.delete(entry);
  }

  return {
    lease(settings, access, account) {
      const { server, auth, headers, tls, timeout_seconds } = settings;
      const key = JSON.stringify([
        server,
        auth,
        headers,
        tls,
        timeout_seconds,
        account ?? secretsOf(settings, access.credentials),
      ]);
      const known = current.get(key);
      const isUsable = known && !known.isRetired && !known.connection.isClosed();
      const entry = isUsable ? known : createEntry(settings, access);
      entry.latest.credentials = access.credentials;
      current.set(key, entry);
      open.add(entry);
      clearTimeout(entry.idle);
      entry.users++;
      return {
        connection: entry.connection,
        retire() {
          entry.isRetired = true;
        },
        release() {
          if (--entry.users > 0) return;
          if (entry.isRetired || entry.connection.isClosed()) void drop(key, entry);
          else entry.idle = setTimeout(drop, IDLE_MILLISECONDS, key, entry).unref();
        },
      };
    },
    async close() {
      const entries = [...open];
      current.clear();
      open.clear();
      for (const { idle } of entries) clearTimeout(idle);
      await Promise.all(entries.map(({ connection }) => connection.close()));
    },
  };
}

function createEntry(settings: ServerSettings, access: McpAccess): Entry {
  const latest = { credentials: access.credentials };
  const connection = connect(settings, { ...access, credentials: (variable) => latest.credentials(variable) });
  return { connection, latest, users: 0 };
}
