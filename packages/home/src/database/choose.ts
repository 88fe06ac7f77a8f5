import type { ToolError } from "@toolrail/error-shape";
import type { Stores } from "@toolrail/gateway";
import { sqliteStores } from "@toolrail/gateway/sqlite";
import type { Credentials } from "@toolrail/schema-core";
import { DATABASE_URL } from "../settings/variables.ts";
import { hasMoved, markMoved, requireCopied, requireUnmoved } from "./one-ledger.ts";
import type { SharedStores } from "./postgres.ts";

type StoreName = Exclude<keyof SharedStores, "close" | "cache">;

/** Where a home keeps its records. */
export type Database = {
  stores: Stores;
  /** A store in PostgreSQL, or nothing if the home is on SQLite. */
  shared<Name extends StoreName>(name: Name): SharedStores[Name] | undefined;
  /** Throws if the home has writes in another ledger than the chosen one. */
  requireOneLedger(): Promise<void>;
  /** One look-up in the ledger. It throws if a write would be refused before it was recorded. */
  ping(): Promise<void>;
  /** Why stores cannot be opened. It creates no file. */
  faults(): Promise<ToolError[]>;
  close(): Promise<void>;
};

/** Chooses at the first use, and for good: a ledger that moved under a running process would forget its keys. */
export function homeDatabase(folder: string, credentials: Credentials): Database {
  const local = sqliteStores(folder);
  let choice: { url?: string } | undefined;
  let opened: Promise<SharedStores> | undefined;

  function chosenUrl(): string | undefined {
    choice ??= { url: credentials(DATABASE_URL)?.trim() };
    return choice.url;
  }

  function shared<Name extends StoreName>(name: Name): SharedStores[Name] | undefined {
    const url = chosenUrl();
    if (!url) return undefined;
    const open = () => (opened ??= import("./postgres.ts").then(({ sharedStores }) => sharedStores(url)));
    return deferred(async () => (await open())[name], name === "ledger" ? { isRemote: true } : { close() {} });
  }

  // Until the home is marked, a process with no URL can still write to the file.
  let isMarked = false;
  async function requireOneLedger(): Promise<void> {
    const copies = shared("copies");
    if (!copies) requireUnmoved(folder);
    else if (!isMarked) await requireCopied(folder, copies);
  }

  /** A write begins with `insert`, and an undo or a resolution by changing a record that no process holds. History goes on. */
  function guarded(ledger: Stores["ledger"]): Stores["ledger"] {
    const guards: Pick<typeof ledger, "insert" | "swap"> = {
      async insert(...given) {
        await requireOneLedger();
        const rival = await ledger.insert(...given);
        if (ledger.isRemote && !isMarked) markMoved(folder);
        isMarked = true;
        return rival;
      },
      async swap(id, revision, next) {
        const mayBeWrongLedger = ledger.isRemote ? !isMarked : hasMoved(folder);
        if (mayBeWrongLedger && !(await ledger.get(id))?.lease) await requireOneLedger();
        return ledger.swap(id, revision, next);
      },
    };
    return new Proxy(ledger, { get: (_, name) => Reflect.get(Object.hasOwn(guards, name) ? guards : ledger, name) });
  }

  const storeNamed = (name: keyof Stores) => {
    if (name === "ledger") return guarded(shared(name) ?? local.ledger);
    if (!chosenUrl()) return local[name];
    return name === "cache" ? undefined : shared(name);
  };
  const stores: Stores = new Proxy(local, { get: (_, name: keyof Stores) => storeNamed(name) });
  const database: Database = {
    stores,
    shared,
    requireOneLedger,
    async ping() {
      await stores.ledger.get("");
      await requireOneLedger();
    },
    faults: async () => (await import("./faults.ts")).faultsOf(database, folder),
    async close() {
      local.close();
      await (await opened?.catch(() => undefined))?.close();
    },
  };
  return database;
}

/** A store whose code is loaded by its first call. All but what is `known` are asynchronous methods. */
function deferred<Store extends object>(open: () => Promise<Store>, known: object): Store {
  const method =
    (name: string | symbol) =>
    async (...args: unknown[]) =>
      Reflect.apply(Reflect.get(await open(), name) as () => unknown, undefined, args);
  return new Proxy(known, { get: (_, name) => Reflect.get(known, name) ?? method(name) }) as Store;
}
