export { type LazyDatabase, lazyDatabase } from "./lazy.ts";
export { isLocked, tryLock } from "./lock.ts";
export { type Database, type DatabaseOptions, deleteDatabase, isCorruption, openDatabase } from "./open.ts";
