export { type AsyncDatabase, asyncDatabase } from "./async.ts";
export { explained, isBusy } from "./errors.ts";
export { type LazyDatabase, lazyDatabase } from "./lazy.ts";
export { isLocked, tryLock } from "./lock.ts";
export { type Database, type DatabaseOptions, deleteDatabase, openDatabase } from "./open.ts";
export { whenUnlocked } from "./unlocked.ts";
