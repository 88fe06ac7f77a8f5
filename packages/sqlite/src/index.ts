export { type LazyDatabase, lazyDatabase } from "./lazy.ts";
export { type Database, type DatabaseOptions, isCorruption, openDatabase } from "./open.ts";
