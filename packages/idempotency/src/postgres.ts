export { postgresGuardStore } from "./guard/postgres-store.ts";
export { postgresLedgerStore } from "./ledger/postgres-store.ts";
