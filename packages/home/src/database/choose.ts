import { join } from "node:path";
import type { TaskStore } from "@toolrail/a2a-adapter";
import type { Stores } from "@toolrail/gateway";
import { sqliteStores } from "@toolrail/gateway/sqlite";
import type { DeliveryStore } from "@toolrail/loop-runtime/deliveries";
import type { ConnectionStore } from "@toolrail/oauth";
import { lazy } from "../lazy.ts";
import { DATABASE_URL } from "../settings/variables.ts";
import { throwMissingDriver } from "./missing-driver.ts";
import { hasMoved, markMoved, requireCopied, requireUnmoved } from "./one-ledger.ts";
import type { SharedStores } from "./postgres.ts";

type Closable = { close(): void };

/** Where a home keeps its records: in SQLite files, or in the PostgreSQL database at `TOOLRAIL_DATABASE_URL`. */
export type Database = {
  /** The gateway's stores. */
  stores: Stores;
  /** Opens the store of A2A tasks. The caller closes it. */
  openTasks(): Promise<TaskStore & Closable>;
  /** Opens the store of webhook deliveries. The caller closes it. */
  openDeliveries(): Promise<DeliveryStore & Closable>;
  /** Opens the store of sign-ins and cookies. The caller closes it. */
  openConnections(): Promise<ConnectionStore & Closable>;
  /** Whether the SQLite ledger whose newest write has this id was copied to PostgreSQL. */
  wasCopied(writeId: string): Promise<boolean>;
  /** Throws if the home has writes in another ledger than the chosen one. */
  requireOneLedger(): Promise<void>;
  /** Makes one query of the ledger. It throws if a write would be refused before it was recorded. */
  ping(): Promise<void>;
  /** The size in bytes of each table in PostgreSQL, or undefined for a home on SQLite. */
  measureTables(): Promise<Record<string, number> | undefined>;
  close(): Promise<void>;
};

/** The database is chosen at the first use and never again, since a ledger that changed would forget its keys. */
export function homeDatabase(folder: string, readVariable: (name: string) => string | undefined): Database {
  const { close: closeLocal, ...local } = sqliteStores(folder);
  let chosenUrl: string | undefined;
  const url = () => (chosenUrl ??= readVariable(DATABASE_URL)?.trim() ?? "");
  const postgres = lazy(async () => (await import("./postgres.ts").catch(throwMissingDriver)).sharedStores(url()));
  const wasCopied = async (writeId: string) => (await postgres.get()).copies.has(writeId);

  /** A store with the SQLite store's methods, each of which goes to the chosen database. Creating it reads no file. */
  function forwarding<Store extends object>(name: keyof SharedStores, sqlite: Store): Store {
    const forward =
      (method: string) =>
      async (...args: unknown[]) =>
        Reflect.get(url() ? ((await postgres.get())[name] as object) : sqlite, method)(...args);
    const methods = Object.keys(sqlite).map((method) => [method, forward(method)]);
    return { ...Object.fromEntries(methods), close: Reflect.get(sqlite, "close") };
  }

  // Until the home is marked as moved, a process with no URL can still write to the SQLite ledger.
  let isMarked = false;
  async function requireOneLedger(): Promise<void> {
    if (!url()) requireUnmoved(folder);
    else if (!isMarked) await requireCopied(folder, wasCopied);
  }

  /** Checks the ledger before a write (`insert`) and before an undo or resolution (`swap` of a record with no lease). */
  function guarded(ledger: Stores["ledger"]): Stores["ledger"] {
    return {
      ...ledger,
      async insert(...given) {
        await requireOneLedger();
        const existing = await ledger.insert(...given);
        if (ledger.isRemote && !isMarked) markMoved(folder);
        isMarked = true;
        return existing;
      },
      async swap(id, revision, next) {
        // Only a write that has been inserted, and so checked, is on its first attempt and holds a lease.
        const isUnderWay = next?.lease !== undefined && next.attempt === 1;
        const mayBeWrongLedger = !isUnderWay && (ledger.isRemote ? !isMarked : hasMoved(folder));
        if (mayBeWrongLedger && !(await ledger.get(id))?.lease) await requireOneLedger();
        return ledger.swap(id, revision, next);
      },
    };
  }

  let chosen: Stores | undefined;
  function chosenStores(): Stores {
    chosen ??= url()
      ? {
          ledger: guarded({ ...forwarding("ledger", local.ledger), isRemote: true }),
          guard: forwarding("guard", local.guard),
          approvals: forwarding("approvals", local.approvals),
          continuations: forwarding("continuations", local.continuations),
          grades: forwarding("grades", local.grades),
          activity: forwarding("activity", local.activity),
        }
      : { ...local, ledger: guarded(local.ledger) };
    return chosen;
  }

  // Each store is a getter, so that `.env` is not read until a request needs a store.
  const names = Object.keys(local) as (keyof Stores)[];
  const getters = names.map((name) => [name, { get: () => chosenStores()[name], enumerable: true }]);
  return {
    stores: Object.defineProperties({} as Stores, Object.fromEntries(getters)),
    async openTasks() {
      const { sqliteTaskStore } = await import("@toolrail/a2a-adapter/sqlite");
      return forwarding("tasks", sqliteTaskStore(join(folder, "tasks.db")));
    },
    async openDeliveries() {
      const { sqliteDeliveries } = await import("@toolrail/loop-runtime/deliveries");
      return forwarding("deliveries", sqliteDeliveries(folder));
    },
    async openConnections() {
      const { sqliteConnections } = await import("@toolrail/oauth/sqlite");
      return forwarding("connections", sqliteConnections(join(folder, "connections.db")));
    },
    wasCopied,
    measureTables: async () => (url() ? (await postgres.get()).measureTables() : undefined),
    requireOneLedger,
    async ping() {
      await chosenStores().ledger.get("");
      await requireOneLedger();
    },
    async close() {
      closeLocal();
      await postgres.close();
    },
  };
}
