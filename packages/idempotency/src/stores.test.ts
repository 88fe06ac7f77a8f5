import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { describe, onTestFinished, test } from "vitest";
import { guardStoreContract, ledgerStoreContract } from "./contract.ts";
import { memoryGuardStore, memoryLedgerStore } from "./index.ts";
import { sqliteGuardStore, sqliteLedgerStore } from "./sqlite.ts";

const inFile = (open) => () => {
  const store = open(join(tempFolder(), "store.db"));
  onTestFinished(store.close);
  return store;
};

describe.each([
  ["the memory ledger store", ledgerStoreContract(memoryLedgerStore)],
  ["the SQLite ledger store", ledgerStoreContract(inFile(sqliteLedgerStore))],
  ["the memory guard store", guardStoreContract(memoryGuardStore)],
  ["the SQLite guard store", guardStoreContract(inFile(sqliteGuardStore))],
])("%s", (_, contract) => {
  for (const [name, check] of Object.entries(contract)) test(name, check);
});
