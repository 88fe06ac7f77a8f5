export { sqliteGuardStore } from "./guard/sqlite-store.ts";
export { sqliteLedgerStore } from "./ledger/sqlite-store.ts";
