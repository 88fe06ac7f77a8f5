export { explained } from "./errors.ts";
export { type LazyDatabase, lazyDatabase } from "./lazy.ts";
export { isLocked, tryLock } from "./lock.ts";
export { type Database, type DatabaseOptions, deleteDatabase, openDatabase } from "./open.ts";
